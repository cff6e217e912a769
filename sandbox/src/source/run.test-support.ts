import { runInNewContext } from "node:vm";
import { type CompileError, compile } from "./compile.ts";
import { locator } from "./locate.ts";
import type { Position } from "./position.ts";

/** Runs a script in a bare context, and returns its result as JSON would carry it. */
export async function run(source: string, globals: object = {}): Promise<unknown> {
  const compiled = compile(source);
  if (!compiled.ok) throw new Error(JSON.stringify(compiled.error));
  const json = JSON.stringify(
    await runInNewContext(compiled.code, globals, { filename: "guest" })((value: unknown) => value),
  );
  return json === undefined ? undefined : JSON.parse(json);
}

export function refusalOf(source: string): CompileError | undefined {
  const compiled = compile(source);
  return compiled.ok ? undefined : compiled.error;
}

/** The stack of the error that a script throws, as positions in the script. */
export async function framesOf(source: string): Promise<(Position | undefined)[]> {
  const stack = await run(source).then(
    () => "",
    (error: Error) => error.stack ?? "",
  );
  const frames = [...stack.matchAll(/guest:(\d+):(\d+)/g)];
  return frames.map(([, line, column]) => locator(source)({ line: Number(line), column: Number(column) }));
}
