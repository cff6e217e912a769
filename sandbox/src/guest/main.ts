// The guest runtime: evaluated in each fresh context, before its script is known.
import type { Delivery } from "@postern/protocol";
import { addPiece, placeList } from "./ahead.ts";
import { hasUnsentCalls, pendingCalls, pendingStacks, settleCall, takeCalls } from "./calls.ts";
import { advanceClock, fireTimer, hasUsedTimers, nextTimerAt, pendingTimers, timerIsDue } from "./clock.ts";
import { COMPLETED_MARK, type Drained, FAILURE_MARK, type Operation, SCRIPT_NAME } from "./contract.ts";
import { droppedStillRun, keep, watchDropped } from "./dropped.ts";
import { fail, failure, failWith, hasUnhandled, noteUnhandled, unhandledFailure } from "./failures.ts";
import { installGlobals } from "./globals.ts";
import { toJson } from "./json.ts";
import * as limits from "./limits.ts";
import * as Op from "./ops.ts";
import { printText, takeOutput, untakenOutput, valueText, wasCut } from "./output.ts";
import { hasPlaceholder, look, lookInto, makePlaceholder, OPAQUE } from "./placeholders.ts";
import { seedRandom } from "./random.ts";
import { installSurface, prepareSurface } from "./surface.ts";
import { setWebSource } from "./web-loader.ts";

const { parse, stringify } = JSON;
// biome-ignore lint/security/noGlobalEval: running the script is this file's job
const evaluate = eval;

/** The JSON text of what the script returned. */
let returned: string | undefined;
let finished = false;
let delivery: Delivery = [0];
let taken = 1;

async function start(code: string, seed: string, time: number, ...given: Parameters<typeof limits.set>): Promise<void> {
  limits.set(...given);
  seedRandom(seed);
  advanceClock(time);
  let script: (keepDropped: typeof keep) => Promise<unknown>;
  try {
    script = evaluate(`${code}\n//# sourceURL=${SCRIPT_NAME}`);
  } catch (error) {
    return failWith("syntax_error", (error as Error).message);
  }
  try {
    const value = await script(keep);
    returned = hasPlaceholder() ? "null" : valueText(toJson(value, "result"));
  } catch (error) {
    fail(
      error,
      error instanceof TypeError && hasUnsentCalls() ? " (a call returns a promise: is an await missing?)" : "",
    );
  }
}

function deliver(text: string): void {
  delivery = parse(text) as Delivery;
  placeList(delivery);
  taken = 1;
  advanceClock(delivery[0]);
  if (taken < delivery.length) next();
}

/**
 * Settles the next run of successes, or one failure, or fires a timer. A failure has an entry to itself because
 * isolated-vm holds a rejected promise only weakly: other work could collect an unhandled one before it is reported.
 */
function next(): void {
  if (taken === delivery.length) {
    fireTimer();
    return;
  }
  let settled = delivery[taken] as Delivery[1];
  do {
    const wasOk = settled[1] !== 0;
    settleCall(settled[0], wasOk, settled[1] === 2 ? makePlaceholder() : settled[2]);
    settled = delivery[++taken] as Delivery[1];
    if (!wasOk) break;
  } while (taken < delivery.length && settled[1] !== 0);
  if (taken < delivery.length) return;
  delivery = [0];
  taken = 1;
}

/** No call is pending, and every unhandled rejection has been reported. */
function finish(): void {
  if (unhandledFailure()) return;
  if (returned === undefined) {
    failWith("stalled", "The script awaits a promise that can never settle: no call and no timer is pending.");
    return;
  }
  // A timer is waited for only if a function that the script started and did not await may be sleeping on it.
  if (pendingTimers() > 0 && watchDropped(fail)) return;
  if (pendingTimers() > 0) {
    const advice = "If one had work to do, await it before returning.";
    printText([`The script returned with ${pendingTimers()} timer(s) pending, which did not run. ${advice}`], "warn");
  }
  finished = true;
}

function drain(): Drained {
  const failed = failure();
  // The calls that a rehearsal made before it looked at a placeholder still belong to its plan.
  if (failed !== undefined && !(failed.code === OPAQUE && pendingCalls() > 0))
    return `${FAILURE_MARK}${stringify(failed)}\t{"output":[${takeOutput()}]}`;
  if (finished) return completion();
  const wakeAt = nextTimerAt();
  if (pendingCalls() === 0 && (wakeAt === undefined || (returned !== undefined && !droppedStillRun())))
    return Op.finish;
  if (taken < delivery.length || timerIsDue()) return Op.next;
  return progress(wakeAt);
}

/**
 * Like `drain`, but it touches nothing that a script can change, and so needs no time limit. Undefined if that is not
 * enough. A completion holds only if no unhandled rejection is reported after all.
 */
function glance(): string | undefined {
  if (failure() !== undefined || finished || hasUsedTimers() || taken < delivery.length) return undefined;
  if (pendingCalls() > 0) return progress(undefined);
  return returned === undefined || hasUnhandled() ? undefined : completion();
}

function completion(): string {
  return `${COMPLETED_MARK}${returned},"output":[${untakenOutput()}],"truncated":${wasCut()}}`;
}

function progress(wakeAt: number | undefined): string {
  const output = takeOutput();
  if (output === "" && wakeAt === undefined) return `{}${takeCalls()}`;
  return `{"output":[${output}]${wakeAt === undefined ? "" : `,"wakeAt":${wakeAt}`}}${takeCalls()}`;
}

function enter(op: Operation, ...args: Parameters<typeof start>): Drained | undefined {
  if (op === Op.glance) return glance();
  if (op === Op.drain) return drain();
  if (op === Op.piece || op === Op.firstPiece) return void addPiece(args[0], op === Op.firstPiece);
  try {
    if (op === Op.deliver) deliver(args[0]);
    else if (op === Op.start) void start(...args);
    else if (op === Op.furnish) installSurface(args[0]);
    else if (op === Op.next) next();
    else if (op === Op.unhandled) noteUnhandled(parse(args[0]));
    else if (op === Op.places) [returned, finished] = [stringify(pendingStacks()), true];
    else finish();
  } catch (error) {
    fail(error);
  }
  return undefined;
}

/** Returns the guest's one entry point. */
export function boot(webSource: string): typeof enter {
  setWebSource(webSource, evaluate);
  installGlobals();
  prepareSurface();
  Object.assign(keep, { look, lookInto });
  return enter;
}
