import type { ErrorCode, ErrorInfo, OpenHead } from "@postern/protocol";
import { type Failure, SCRIPT_NAME } from "../guest/contract.ts";
import { type Locate, locator } from "../source/locate.ts";
import { memoryLimitError } from "../stop-reasons.ts";

const SCRIPT_FRAME = new RegExp(String.raw`^ +at (?:.*[ (])?${SCRIPT_NAME}:(\d+):(\d+)\)?$`, "gm");
const OUT_OF_MEMORY = /^RangeError: (Array buffer allocation failed|Uint8Array\.from\w+: Out of memory)$/;

/** Replaces a failure's stack with its place. */
export function locateFailure({ code, message, stack }: Failure, { source, rehearsal, limits }: OpenHead): ErrorInfo {
  const outOfMemory = OUT_OF_MEMORY.test(message);
  const error = outOfMemory ? memoryLimitError(limits) : { code: code as ErrorCode, message };
  return { ...error, ...placeIn(stack, locator(source, rehearsal)) };
}

/** Turns the guest's `[index, stack]` of each pending call into `[index, line, column]`. */
export function locateCalls(stacks: [number, string][], { source, rehearsal }: OpenHead): number[][] {
  const locate = locator(source, rehearsal);
  const places = new Map(
    [...new Set(stacks.map(([, stack]) => stack))].map((stack) => [stack, placeIn(stack, locate)]),
  );
  return stacks.flatMap(([index, stack]) => {
    const place = places.get(stack);
    return place === undefined ? [] : [[index, place.line, place.column]];
  });
}

/** The innermost place that lies in the submitted text. */
function placeIn(stack: string, locate: Locate): ReturnType<Locate> {
  for (const [, line, column] of [...stack.matchAll(SCRIPT_FRAME)].slice(0, 4)) {
    const place = locate({ line: Number(line), column: Number(column) });
    if (place !== undefined) return place;
  }
  return undefined;
}

export function describeRejection(reason: unknown): Omit<Failure, "code"> {
  if (typeof reason !== "object" || reason === null) return { message: String(reason), stack: "" };
  const { message, stack } = reason as Error;
  return { message: `${message}`, stack: `${stack}`.slice(-2000) };
}
