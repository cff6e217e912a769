import type { ErrorInfo, Json, ScriptLimits } from "@postern/protocol";
import { cpuLimitError, memoryLimitError, sandboxMemoryError } from "../stop-reasons.ts";
import { deliveryText, type Outcomes, type ResultText, type SentAhead, stringifyInPieces } from "./deliveries.ts";
import type { Answer, Loss, Seat } from "./process.ts";
import type { Sandbox } from "./sandbox.ts";
import { LONG_SLICE_MS, noteRedone, sharedMsFor } from "./sharing.ts";
import { failedSlice, parseSlice, type RawCall, type Slice } from "./slices.ts";

export interface ScriptSpec {
  session: string;
  source: string;
  surface: string;
  rehearsal: boolean;
  seed: string;
  time: number;
  limits: ScriptLimits;
  /** The CPU time that a replay may take in all. It is not charged. */
  replayBudgetMs: number;
  /** What the script has done so far, from the journal. The first slice has no delivery. */
  history(): { compiled: string | undefined; slices: Iterable<PastSlice> };
}

export interface PastSlice {
  delivery: Outcomes | undefined;
  calls: readonly RawCall[];
  cpuMs: number;
}

type Interruption = Exclude<Answer, { kind: "frame" }> | { kind: "slow" } | { kind: "rejected" };

/** Deaths that say nothing against the script (no start, or a signal from outside) before it is given up. */
const MAX_MISHAPS = 4;
/** A script that was alone for this long when the process died is guilty without a replay. */
const PROOF_MS = 1000;
/** After this many slices were abandoned as too long, all get one, so that a script is not replayed again and again. */
const MAX_MISJUDGED = 3;
const CLOSED: ErrorInfo = { code: "cancelled", message: "The script was closed." };

/** A script that outlives its isolate: whenever that is gone, the script is replayed from its history in a new one. */
export class Script {
  readonly #sandbox: Sandbox;
  readonly #spec: ScriptSpec;
  #seat: Seat | undefined;
  #ahead: (SentAhead & { seat: Seat }) | undefined;
  #misjudged = 0;
  #watchful = false;
  #lastCpuMs = 0;
  #closed = false;

  constructor(sandbox: Sandbox, spec: ScriptSpec) {
    this.#sandbox = sandbox;
    this.#spec = spec;
  }

  /** Runs the next slice, and never rejects. The slice must be in the history before the next step. */
  async step(delivery: Outcomes | undefined, budgetMs: number): Promise<Slice> {
    let quarantined = false;
    let guilty = false;
    let mishaps = 0;
    let slice: Slice | undefined;
    const misjudged = this.#misjudged;
    while (slice === undefined) {
      let result: Slice | Interruption | undefined;
      if (!this.#seat?.process.holds(this.#seat)) result = await this.#restore(quarantined);
      const threaded = quarantined || this.#misjudged > misjudged || this.#lastCpuMs > LONG_SLICE_MS;
      result ??= await this.#exchange(delivery, { budgetMs, threaded }, undefined);
      if ("calls" in result) slice = result;
      else if (this.#closed) slice = failedSlice(CLOSED);
      else if (result.kind === "slow") this.#misjudged++;
      else if (result.kind === "rejected") this.#watchful = true;
      else if (result.kind === "left" || result.cause === "restart") continue;
      else if (result.cause === "blocked") this.#misjudged += MAX_MISJUDGED;
      else if (result.cause === "no_start" || result.cause === "killed") {
        if (++mishaps >= MAX_MISHAPS) slice = failedSlice(this.#verdict(result));
      } else if (quarantined || (result.alone && result.ranMs > PROOF_MS && result.cause !== "silent")) {
        guilty = true;
        slice = failedSlice(this.#verdict(result));
      } else {
        quarantined = await this.#sandbox.enterQuarantine(result.ranMs);
      }
    }
    this.#lastCpuMs = slice.cpuMs;
    if (this.#misjudged > misjudged && slice.error === undefined) noteRedone(slice.cpuMs);
    if (quarantined) {
      this.park();
      this.#sandbox.leaveQuarantine(guilty ? "guilty" : slice.error === undefined ? "clean" : "stopped");
    }
    return slice.cpuMs > budgetMs && slice.error === undefined ? failedSlice(cpuLimitError) : slice;
  }

  /** The JSON text of a call's result, of which a long list is sent ahead of its delivery. Not for use during a step. */
  resultText(index: number, value: Json): ResultText {
    const seat = this.#seat;
    if (this.#ahead !== undefined || !seat?.process.holds(seat)) return { text: JSON.stringify(value) };
    const { maxValueBytes, memoryMb } = this.#spec.limits;
    // A result that turns out too large to deliver must not have filled the script's memory.
    const maxChars = Math.min(maxValueBytes, (memoryMb * 1024 * 1024) / 8);
    const { rest, ...result } = stringifyInPieces(value, maxChars, (piece, isFirst) =>
      seat.process.tell(seat, { kind: "ahead", head: { isFirst } }, piece),
    );
    if (rest !== undefined) this.#ahead = { index, rest, seat };
    return result;
  }

  /** Replays the script to learn where its pending calls stand in its text, and closes it. Empty if that fails. */
  async places(): Promise<[index: number, line: number, column: number][]> {
    this.#misjudged = MAX_MISJUDGED;
    this.#watchful = true;
    const seat = (await this.#restore(false)) === undefined ? this.#seat : undefined;
    const head = { budgetMs: this.#spec.replayBudgetMs, sharedMs: 0 };
    const answer = seat?.process.holds(seat) ? await seat.process.ask(seat, { kind: "places", head }, "") : undefined;
    this.close();
    const value = answer?.kind === "frame" ? parseSlice(answer.frame.head, answer.body).value : undefined;
    return Array.isArray(value) ? value.filter((place) => Array.isArray(place) && place.every(Number.isInteger)) : [];
  }

  /** Gives up the isolate. The next step replays. */
  park(): void {
    this.#seat?.process.leave(this.#seat, false);
    this.#seat = undefined;
  }

  close(): void {
    this.#closed = true;
    this.park();
  }

  /** Takes a seat and replays the history in it. Undefined means that the script is ready for its next slice. */
  async #restore(quarantined: boolean): Promise<Slice | Interruption | undefined> {
    const sandbox = this.#sandbox;
    for (let room = sandbox.room(); room !== undefined && !quarantined; room = sandbox.room()) await room;
    if (this.#closed) return { kind: "left" };
    this.#seat = (quarantined ? sandbox.quarantine() : sandbox.shared()).seat(this.#spec.session);
    const { compiled, slices } = this.#spec.history();
    let budgetMs = this.#spec.replayBudgetMs;
    for (const past of slices) {
      const terms = { budgetMs, threaded: quarantined || past.cpuMs > LONG_SLICE_MS };
      const result = await this.#exchange(past.delivery, terms, compiled);
      if (!("calls" in result)) return result;
      if (result.error?.code === "memory_limit" || result.error?.code === "timeout") return result;
      if (!repeats(result, past)) {
        const message =
          "On replay the script did not make the calls in its journal, so it was stopped before any more ran.";
        return failedSlice({ code: "replay_diverged", message });
      }
      budgetMs -= result.cpuMs;
      if (budgetMs <= 0) return failedSlice(cpuLimitError);
    }
    return undefined;
  }

  async #exchange(
    delivery: Outcomes | undefined,
    { budgetMs, threaded }: { budgetMs: number; threaded: boolean },
    compiled: string | undefined,
  ): Promise<Slice | Interruption> {
    const seat = this.#seat;
    if (!seat?.process.holds(seat)) return { kind: "left" };
    const { process } = seat;
    const { session, source, rehearsal, seed, time, limits, surface } = this.#spec;
    const sharedMs = threaded || this.#misjudged >= MAX_MISJUDGED ? 0 : sharedMsFor(source, delivery);
    const ahead = this.#ahead?.seat === seat ? this.#ahead : undefined;
    this.#ahead = undefined;
    const watchful = this.#watchful;
    const answer = await (delivery === undefined
      ? process.open(
          seat,
          { session, source, compiled, rehearsal, watchful, seed, time, limits, sharedMs, budgetMs },
          surface,
        )
      : process.deliver(seat, { budgetMs, sharedMs }, deliveryText(delivery, ahead)));
    if (answer.kind !== "frame") return answer;
    const { kind } = answer.frame;
    if ((kind === "slow" && sharedMs > 0) || (kind === "rejected" && !watchful)) {
      process.leave(seat, true);
      return { kind };
    }
    const slice = parseSlice(answer.frame.head, answer.body);
    if (slice.busyMs) seat.thread.freeAt = performance.now() + slice.busyMs;
    if (slice.value !== undefined) process.leave(seat, true);
    return slice;
  }

  #verdict({ cause, detail }: Loss): ErrorInfo {
    if (cause === "silent") return cpuLimitError;
    if (cause === "memory") return sandboxMemoryError;
    if (/out of memory|invalid (size|table size|array length)|allocation failed/i.test(detail)) {
      return memoryLimitError(this.#spec.limits);
    }
    const what = { no_start: "did not start", killed: "was killed again and again" }[cause as string];
    return {
      code: "sandbox_lost",
      message: `The sandbox ${what ?? "crashed on this script"}: ${detail.slice(0, 500)}`,
    };
  }
}

function repeats({ calls, error, value }: Slice, past: PastSlice): boolean {
  if (error !== undefined || value !== undefined || calls.length !== past.calls.length) return false;
  return calls.every(({ route, args }, index) => route === past.calls[index]?.route && args === past.calls[index].args);
}
