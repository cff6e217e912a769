// An execution's state is a fold of its journal entries, the same for the kernel that drives it and for any other.
import type { DecisionRecord, Effect, FinalResult, OutputItem, Resolution } from "@postern/protocol";
import { type RawCall, YIELD_ROUTE } from "@postern/sandbox";
import type { Admitted, Asked, Entry, Paused, Settled, Sliced, Started } from "./entries.ts";
import { callIndexOf } from "./ids.ts";

export interface CallState extends RawCall {
  readonly index: number;
  admitted: Admitted | undefined;
  asked: Asked | undefined;
  /** How often it was about to be dispatched as a write. A person's `retry` starts the count again. */
  intents: number;
  idempotent: boolean;
  resolution: Resolution | undefined;
  outcome: Settled | undefined;
}

export class ExecutionState {
  readonly id: string;
  readonly start: Started;
  slices: Sliced[] = [];
  calls: CallState[] = [];
  /** Calls with an outcome, in the order in which the script gets them, and how many it has got. */
  settled: CallState[] = [];
  delivered = 0;
  undeliveredFailures = 0;
  /** Calls that became able to go on. The driver takes them from here. */
  runnable: CallState[] = [];
  readonly asking = new Set<CallState>();
  readonly unknown = new Set<CallState>();
  readonly yielding = new Set<CallState>();
  /** Every call that asked, by index. It outlasts the execution, so that a late decider learns what happened. */
  readonly decisions = new Map<number, DecisionRecord | undefined>();
  readonly output: OutputItem[] = [];
  cpuMs = 0;
  bytes = 0;
  wrote = false;
  wakeAt: number | undefined;
  paused: Paused | undefined;
  excusedMs = 0;
  /** When a kernel was last known to be driving it. */
  activeAt: number;
  /** Since when the lifetime's clock has stood still. */
  excusedSince: number | undefined;
  cancelReason: string | undefined;
  result: FinalResult | undefined;
  /** The hash of the namespaces that the script sees. */
  surface: string | undefined;
  /** Each plugin's values, as JSON text. The execution needs all of these plugins. */
  memos: Map<string, Map<string, string>> | undefined;
  /** The plugin that had the script rehearsed, and whether that is still going on. */
  rehearser: string | undefined;
  rehearsing = false;
  /** The index of the script's first call. Before it lie those of the rehearsal, and the `question` that followed. */
  base = 0;
  question: CallState | undefined;
  /** When the rehearsal made each of its calls, if it set no timer. */
  rehearsedAt: number[] | undefined;
  #resolvedLate: readonly number[] = [];
  /** Only for calls that a person has retried. It outlasts the execution, as their unknown outcomes do. */
  #attempts: Map<number, number> | undefined;

  constructor(id: string, start: Started) {
    this.id = id;
    this.start = start;
    this.activeAt = start.at;
  }

  callId(call: CallState): string {
    return `${this.id}.${call.index + 1}`;
  }

  canGoOn(call: CallState): boolean {
    return (
      call.index >= this.base &&
      call.outcome === undefined &&
      !this.asking.has(call) &&
      !this.unknown.has(call) &&
      !this.yielding.has(call)
    );
  }

  /** The tool of a call whose outcome is unknown. That outlasts a failed execution, until someone resolves it. */
  toolOfUnknown(index: number): string | undefined {
    const { result } = this;
    const call = this.calls[index];
    if (result?.status !== "failed") return call && this.unknown.has(call) ? call.admitted?.tool : undefined;
    const effect = result.effects.find(({ callId }) => callIndexOf(callId) === index);
    return effect?.status === "unknown" && !this.#resolvedLate.includes(index) ? effect.tool : undefined;
  }

  /** 1, and one more for each `retry` of the call. */
  attemptOf(index: number): number {
    return this.#attempts?.get(index) ?? 1;
  }

  /** What was decided about the question. */
  get verdict(): DecisionRecord | undefined {
    return this.question && this.decisions.get(this.question.index);
  }

  get waitingCalls(): number {
    return this.asking.size + this.unknown.size + this.yielding.size;
  }

  get needsPerson(): boolean {
    return this.asking.size + this.unknown.size > 0;
  }

  /** When a kernel should next drive it: 0 for now, infinity for only when a person acts. */
  get dueAt(): number {
    if (this.paused === undefined || this.paused.reason === "parked") return 0;
    return Math.min(this.paused.until ?? Number.POSITIVE_INFINITY, this.wakeAt ?? Number.POSITIVE_INFINITY);
  }

  apply(entry: Entry): void {
    if (this.result !== undefined) {
      if (entry.type === "resolved") this.#resolvedLate = [...this.#resolvedLate, entry.call];
      return;
    }
    const call = ("call" in entry && typeof entry.call === "number" && this.calls[entry.call]) as CallState;
    switch (entry.type) {
      case "slice":
        this.#applySlice(entry);
        break;
      case "admitted":
        call.admitted = entry;
        if (entry.input !== undefined) this.bytes += Buffer.byteLength(entry.input);
        break;
      case "asked":
        call.asked = entry;
        this.asking.add(call);
        this.decisions.set(call.index, undefined);
        break;
      case "decided":
        if (this.#release(this.asking, call)) this.decisions.set(call.index, entry.record);
        break;
      case "intent":
        call.intents++;
        call.idempotent = entry.idempotent;
        this.wrote = true;
        break;
      case "unsent":
        call.intents--;
        break;
      case "unknown":
        call.resolution = undefined;
        this.unknown.add(call);
        break;
      case "resolved":
        if (!this.#release(this.unknown, call)) break;
        call.resolution = entry.resolution;
        if (entry.resolution.outcome !== "retry") break;
        call.intents = 0;
        this.#attempts ??= new Map();
        this.#attempts.set(call.index, this.attemptOf(call.index) + 1);
        break;
      case "outcome":
        call.outcome = entry;
        this.settled.push(call);
        this.bytes += entry.bytes ?? Buffer.byteLength(entry.text);
        if (!entry.ok) this.undeliveredFailures++;
        break;
      case "woken":
        for (const index of entry.calls) this.#release(this.yielding, this.calls[index] as CallState);
        break;
      case "paused":
        if (entry.waiting === this.waitingCalls && this.cancelReason === undefined) this.paused = entry;
        if (entry.reason !== "idle") this.excusedSince ??= entry.at;
        break;
      case "resumed":
        this.paused = undefined;
        this.activeAt = entry.at;
        this.excusedMs = entry.excusedMs;
        this.excusedSince = undefined;
        break;
      case "memo":
        this.#memosOf(entry.plugin).set(entry.key, entry.text);
        this.bytes += Buffer.byteLength(entry.text);
        break;
      case "rehearsal":
        this.#memosOf(entry.plugin);
        this.rehearser = entry.plugin;
        this.rehearsing = true;
        break;
      case "rerun":
        this.#startAfresh(entry.question);
        break;
      case "cancel":
        this.cancelReason ??= entry.reason;
        this.paused = undefined;
        break;
      case "ended":
        for (const index of entry.withdrawn ?? []) this.decisions.set(index, this.decisions.get(index));
        this.#end(entry.result);
        break;
    }
  }

  #applySlice(slice: Sliced): void {
    this.slices.push(slice);
    this.surface ??= slice.surface;
    this.activeAt = slice.at;
    for (const end = this.delivered + slice.delivered; this.delivered < end; this.delivered++) {
      if (this.settled[this.delivered]?.outcome?.ok === false) this.undeliveredFailures--;
    }
    this.cpuMs += slice.cpuMs;
    this.wakeAt = slice.wakeAt;
    this.bytes += 64;
    if (slice.output !== undefined) this.bytes += JSON.stringify(slice.output).length;
    for (const item of slice.output ?? []) this.output.push(item);
    for (const raw of slice.calls) {
      const call = this.#addCall(raw);
      if (call.route === YIELD_ROUTE) this.yielding.add(call);
      else this.runnable.push(call);
      this.paused = undefined;
    }
  }

  #addCall({ route, args }: RawCall): CallState {
    const call: CallState = {
      index: this.calls.length,
      route,
      args,
      admitted: undefined,
      asked: undefined,
      intents: 0,
      idempotent: false,
      resolution: undefined,
      outcome: undefined,
    };
    this.calls.push(call);
    this.bytes += route.length + Buffer.byteLength(args);
    return call;
  }

  #memosOf(plugin: string): Map<string, string> {
    this.memos ??= new Map();
    return this.memos.getOrInsert(plugin, new Map());
  }

  #startAfresh(question: string | undefined): void {
    if (question !== undefined) {
      const tool = this.rehearser as string;
      this.question = this.#addCall({ route: tool, args: question });
      this.question.admitted = { type: "admitted", call: this.question.index, tool, effect: "read", fingerprint: "" };
    }
    if (this.slices.every(({ wakeAt }) => wakeAt === undefined))
      this.rehearsedAt = this.slices.flatMap(({ at, calls }) => calls.map(() => at));
    this.base = this.calls.length;
    this.rehearsing = false;
    this.#forgetProgress();
    this.output.length = this.delivered = this.undeliveredFailures = this.cpuMs = 0;
    this.wakeAt = this.paused = undefined;
  }

  /** False if the call was not waiting there: the first of two racing entries is the one that counts. */
  #release(waiting: Set<CallState>, call: CallState): boolean {
    if (!waiting.delete(call)) return false;
    if (call !== this.question) this.runnable.push(call);
    this.paused = undefined;
    return true;
  }

  #end(result: FinalResult): void {
    this.result = result;
    this.calls = [];
    this.memos = this.question = this.rehearsedAt = undefined;
    this.#forgetProgress();
  }

  #forgetProgress(): void {
    this.slices = [];
    this.settled = [];
    this.runnable = [];
    for (const waiting of [this.asking, this.unknown, this.yielding]) waiting.clear();
  }
}

export function inputTextOf(call: CallState): string {
  return call.admitted?.input ?? call.args;
}

/** Undefined unless the call is a write that was dispatched. */
export function effectOf({ outcome, resolution, intents }: CallState): Effect["status"] | undefined {
  if (outcome !== undefined) return outcome.effect;
  if (resolution !== undefined && resolution.outcome !== "retry") return resolution.outcome;
  return intents > 0 ? "unknown" : undefined;
}
