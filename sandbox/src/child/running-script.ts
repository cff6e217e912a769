import type { ErrorInfo, FromThread, OpenHead, SliceTerms } from "@postern/protocol";
import { COMPLETED_MARK, type Drained, FAILURE_MARK, type Operation } from "../guest/contract.ts";
import * as Op from "../guest/ops.ts";
import { compile } from "../source/compile.ts";
import { cpuLimitError, memoryLimitError } from "../stop-reasons.ts";
import { CpuMeter } from "./cpu-meter.ts";
import { describeRejection, locateCalls, locateFailure } from "./failures.ts";
import type { Isolate, IsolatePool, SharedText } from "./isolates.ts";
import { die } from "./notices.ts";

type Argument = string | number;

export interface Reply {
  frame: FromThread;
  body: string;
  ended: boolean;
}

/**
 * A slice runs on this thread, which saves two thread switches, if it ends within these times. If not, it is
 * abandoned and the script is replayed on a thread of its own. The first slice is cheap to redo, so it gets less.
 */
const FIRST_SLICE_MS = 3;
const LATER_SLICE_MS = 10;
/** A larger delivery is unlikely to be parsed and dealt with in that time. */
const MAX_SHARED_DELIVERY_CHARS = 256 * 1024;
const STOP_GRACE_MS = 250;
/** Changing built-ins slows an isolate for good, and `Symbol.for` keys outlive a context. A false match is harmless. */
const MAY_TAINT = /prototype|__proto__|Symbol|constructor\s*[=[.]/i;
const SLOW: Reply = { frame: { kind: "slow", head: null }, body: "", ended: true };

let starvedAt = Number.NEGATIVE_INFINITY;

/** On a busy machine a short slice can time out just waiting for a core. Redoing those would only add to the load. */
function patience(): number {
  return performance.now() - starvedAt < 2000 ? 4 : 1;
}

/** Rejections are reported through the event loop's poll phase, which is sure to lie between two check phases. */
function afterNextPoll(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

/** One script in its isolate. A slice is all that it does between two deliveries. */
export class RunningScript {
  readonly #pool: IsolatePool;
  readonly #head: OpenHead;
  readonly #surface: SharedText;
  #isolate: Isolate | undefined;
  #tainted = false;
  #aheadChars = 0;
  #rejectionsArrived: Promise<void> | undefined;
  /** Set while a slice runs on another thread. */
  #interrupt: ((error: ErrorInfo) => void) | undefined;

  constructor(pool: IsolatePool, head: OpenHead, surface: SharedText) {
    this.#surface = surface;
    this.#pool = pool;
    this.#head = head;
  }

  async start(): Promise<Reply> {
    const { source, compiled, rehearsal, session, seed, time, limits, budgetMs, threaded } = this.#head;
    const result = compiled === undefined ? compile(source, rehearsal) : ({ ok: true, code: compiled } as const);
    if (!result.ok) return this.#stop(result.error, 0);
    this.#isolate = this.#pool.take(session);
    this.#tainted = MAY_TAINT.test(source);
    const { maxToolCalls, maxValueBytes, maxOutputBytes, maxWholeBytes } = limits;
    const args = [result.code, seed, time, maxToolCalls, maxValueBytes, maxOutputBytes, maxWholeBytes];
    const reply = await this.#slice(Op.start, args, budgetMs, threaded ? undefined : FIRST_SLICE_MS);
    if (reply.frame.kind === "slice" && !reply.ended && compiled === undefined) reply.frame.head.compiled = result.code;
    return reply;
  }

  takeAhead(piece: string, isFirst: boolean): void {
    const isolate = this.#isolate as Isolate;
    this.#aheadChars += piece.length;
    try {
      isolate.prepare().applySync(undefined, [isFirst ? Op.firstPiece : Op.piece, piece]);
    } catch {
      // Only a lack of memory can fail it, which the delivery will report.
      isolate.dispose();
    }
  }

  deliver(delivery: string, { budgetMs, threaded }: SliceTerms): Promise<Reply> {
    const shared = !threaded && delivery.length + this.#aheadChars <= MAX_SHARED_DELIVERY_CHARS;
    this.#aheadChars = 0;
    return this.#slice(Op.deliver, [delivery], budgetMs, shared ? LATER_SLICE_MS : undefined);
  }

  async places({ budgetMs }: SliceTerms): Promise<Reply> {
    this.#tainted = true;
    const reply = await this.#slice(Op.places, [], budgetMs, undefined);
    try {
      return { ...reply, body: JSON.stringify({ value: locateCalls(JSON.parse(reply.body).value, this.#head) }) };
    } catch {
      // The script has tampered with what its stacks are made by.
      return { ...reply, body: '{"value":[]}' };
    }
  }

  drop(): void {
    this.#interrupt?.({ code: "cancelled", message: "The script was dropped." });
    this.#release(false);
  }

  async #slice(op: Operation, args: Argument[], budgetMs: number, sharedMs: number | undefined): Promise<Reply> {
    const isolate = this.#isolate as Isolate;
    const { vm } = isolate;
    let cpuMs = 0;
    let startNs = 0n;
    let meter: CpuMeter | undefined;
    const usedMs = (): number => {
      const reportedMs = Number(vm.cpuTime - startNs) / 1e6;
      return meter?.usedMs(reportedMs) ?? reportedMs;
    };
    try {
      const entry = isolate.prepare(this.#surface);
      startNs = vm.cpuTime;
      let text: string;
      if (sharedMs === undefined) {
        meter = new CpuMeter();
        const work = this.#run(op, args, (...all) => entry.apply(undefined, all) as Promise<Drained>);
        const outcome = await this.#supervise(isolate, work, () => budgetMs - usedMs());
        if (typeof outcome !== "string") return this.#stop(outcome, budgetMs);
        text = outcome;
      } else {
        text = await this.#run(op, args, (...all) => {
          if (all[0] === Op.next && usedMs() > sharedMs) throw new Error("The slice timed out.");
          return entry.applySync(undefined, all, { timeout: sharedMs * patience() }) as Drained;
        });
      }
      cpuMs = usedMs();
      return this.#reply(text, cpuMs);
    } catch (error) {
      if (vm.isDisposed) return this.#stop(memoryLimitError(this.#head.limits), cpuMs);
      if (sharedMs === undefined) return this.#stop({ code: "script_error", message: `${error}` }, cpuMs);
      if (usedMs() < sharedMs / 2) starvedAt = performance.now();
      this.#release(false);
      return SLOW;
    } finally {
      meter?.stop();
    }
  }

  /** Enters the guest until it has nothing more to do. Promise reactions run as each entry returns. */
  async #run(
    first: Operation,
    args: Argument[],
    enter: (op: Operation, ...args: Argument[]) => Drained | Promise<Drained>,
  ): Promise<string> {
    const isolate = this.#isolate as Isolate;
    const { rejections } = isolate;
    for (let op: Operation = first; ; ) {
      if (this.#rejectionsArrived !== undefined) await this.#rejectionsArrived;
      if (rejections.length > 0) {
        this.#tainted = true;
        await enter(Op.unhandled, JSON.stringify(rejections.splice(0).map(describeRejection)));
      }
      await (op === first ? enter(op, ...args) : enter(op));
      // Unlike the rest it needs neither a time limit nor a thread, each of which costs a wake-up.
      const glanced = isolate.prepare().applySync(undefined, [Op.glance]) as string | undefined;
      const drained = glanced ?? (await enter(Op.drain));
      this.#rejectionsArrived = op === Op.finish ? undefined : afterNextPoll();
      if (glanced?.startsWith(COMPLETED_MARK)) {
        await this.#rejectionsArrived;
        if (rejections.length === 0) return glanced;
      } else if (typeof drained === "string") return drained;
      op = drained === Op.next ? Op.next : Op.finish;
    }
  }

  /** Gives the slice's text, or why it was stopped. If stopping does not take, only the process's death can end it. */
  #supervise(isolate: Isolate, work: Promise<string>, remainingMs: () => number): Promise<string | ErrorInfo> {
    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      const interrupt = (error: ErrorInfo): void => {
        this.#interrupt = undefined;
        clearTimeout(timer);
        timer = setTimeout(() => die("unstoppable"), STOP_GRACE_MS);
        resolve(error);
        isolate.dispose();
      };
      const check = (): void => {
        if (isolate.vm.isDisposed) interrupt(memoryLimitError(this.#head.limits));
        else if (remainingMs() <= 0) interrupt(cpuLimitError);
        else timer = setTimeout(check, Math.min(remainingMs(), STOP_GRACE_MS));
      };
      this.#interrupt = interrupt;
      isolate.onCatastrophe = () => interrupt(memoryLimitError(this.#head.limits));
      check();
      work.then(resolve, reject).finally(() => {
        this.#interrupt = undefined;
        clearTimeout(timer);
      });
    });
  }

  #reply(text: string, cpuMs: number): Reply {
    if (text.includes("\n"))
      return this.#stop({ code: "script_error", message: "The script broke its runtime." }, cpuMs);
    if (text.startsWith(FAILURE_MARK)) {
      const split = text.indexOf("\t");
      const error = locateFailure(JSON.parse(text.slice(1, split)), this.#head);
      return this.#stop(error, cpuMs, text.slice(split + 1));
    }
    const ended = text.startsWith(COMPLETED_MARK);
    if (ended) this.#release(!this.#tainted);
    return { frame: { kind: "slice", head: { cpuMs } }, body: text, ended };
  }

  #stop(error: ErrorInfo, cpuMs: number, body = "{}"): Reply {
    this.#release(false);
    return { frame: { kind: "slice", head: { cpuMs, error } }, body, ended: true };
  }

  #release(reusable: boolean): void {
    if (this.#isolate !== undefined) this.#pool.recycle(this.#isolate, reusable);
    this.#isolate = undefined;
  }
}
