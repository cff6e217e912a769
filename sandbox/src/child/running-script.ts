import type { ErrorInfo, FromThread, OpenHead, SliceTerms } from "@postern/protocol";
import { COMPLETED_MARK, type Drained, FAILURE_MARK, type Operation } from "../guest/contract.ts";
import * as Op from "../guest/ops.ts";
import { compile } from "../source/compile.ts";
import { cpuLimitError, memoryLimitError } from "../stop-reasons.ts";
import { CpuMeter } from "./cpu-meter.ts";
import { describeRejection, locateCalls, locateFailure } from "./failures.ts";
import { heartbeat } from "./heartbeat.ts";
import type { Isolate } from "./isolate.ts";
import type { IsolatePool, Lease } from "./isolate-pool.ts";
import { die } from "./notices.ts";
import type { SharedText } from "./shared-text.ts";
import { TooSlow, withinMs } from "./watchdog.ts";

type Argument = string | number;

export interface Reply {
  frame: FromThread;
  body: string;
  ended: boolean;
}

const STOP_GRACE_MS = 250;
/** Changing built-ins slows an isolate for good, and `Symbol.for` keys outlive a context. A false match is harmless. */
const MAY_TAINT = /prototype(?!\.(?:hasOwnProperty|toString)\.call\b)|__proto__|Symbol|constructor\s*[=[.]/i;
const SLOW: Reply = { frame: { kind: "slow", head: null }, body: "", ended: true };
const REJECTED: Reply = { frame: { kind: "rejected", head: null }, body: "", ended: true };

/** Rejections are reported through the event loop's poll phase, which is sure to lie between two check phases. */
function afterNextPoll(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
}

/** One script in its isolate. A slice is all that it does between two deliveries. */
export class RunningScript {
  readonly #pool: IsolatePool;
  readonly #head: OpenHead;
  readonly #surface: SharedText;
  #lease: Lease | undefined;
  #tainted = false;
  #rejectionsArrived: Promise<void> | undefined;
  /** Set while a slice runs on another thread. */
  #interrupt: ((error: ErrorInfo) => void) | undefined;

  constructor(pool: IsolatePool, head: OpenHead, surface: SharedText) {
    this.#surface = surface;
    this.#pool = pool;
    this.#head = head;
  }

  async start(): Promise<Reply> {
    const { source, compiled, rehearsal, watchful, session, seed, time, limits } = this.#head;
    const result = compiled === undefined ? compile(source, rehearsal) : ({ ok: true, code: compiled } as const);
    if (!result.ok) return this.#stop(result.error, 0);
    this.#lease = watchful ? this.#pool.takeWatchful(session, this.#surface) : this.#pool.take(session, this.#surface);
    this.#tainted = watchful || MAY_TAINT.test(source);
    const { maxToolCalls, maxValueBytes, maxOutputBytes, maxWholeBytes } = limits;
    const args = [result.code, seed, time, maxToolCalls, maxValueBytes, maxOutputBytes, maxWholeBytes];
    const reply = await this.#slice(Op.start, args, this.#head);
    if (reply.frame.kind === "slice" && !reply.ended && compiled === undefined) reply.frame.head.compiled = result.code;
    return reply;
  }

  takeAhead(piece: string, isFirst: boolean): void {
    const { isolate } = this.#lease as Lease;
    try {
      isolate.entry.applySync(undefined, [isFirst ? Op.firstPiece : Op.piece, piece]);
    } catch {
      // Only a lack of memory can fail it, which the delivery will report.
      isolate.dispose();
    }
  }

  deliver(delivery: string, terms: SliceTerms): Promise<Reply> {
    return this.#slice(Op.deliver, [delivery], terms);
  }

  async places(terms: SliceTerms): Promise<Reply> {
    this.#tainted = true;
    const reply = await this.#slice(Op.places, [], terms);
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

  async #slice(op: Operation, args: Argument[], { budgetMs, sharedMs }: SliceTerms): Promise<Reply> {
    const { isolate } = this.#lease as Lease;
    const { vm } = isolate;
    let cpuMs = 0;
    let startNs = 0n;
    let meter: CpuMeter | undefined;
    const usedMs = (): number => {
      // It can go back: until the isolate's thread has left its last task, that task counts by the clock.
      const reportedMs = Math.max(Number(vm.cpuTime - startNs) / 1e6, 0);
      return meter?.usedMs(reportedMs) ?? reportedMs;
    };
    try {
      if (op === Op.start) isolate.enterContext(this.#surface);
      const { entry } = isolate;
      startNs = vm.cpuTime;
      let text: string;
      if (sharedMs === 0) {
        meter = new CpuMeter();
        const work = this.#run(op, args, (...all) => entry.apply(undefined, all) as Promise<Drained>);
        const outcome = await this.#supervise(isolate, work, () => budgetMs - usedMs());
        if (typeof outcome !== "string") return this.#stop(outcome, budgetMs);
        text = outcome;
      } else {
        text = await this.#run(op, args, (...all) => {
          if (all[0] === Op.next && usedMs() > sharedMs) throw new TooSlow();
          heartbeat();
          return withinMs(sharedMs, isolate.watchId, () => entry.applySync(undefined, all) as Drained);
        });
      }
      cpuMs = usedMs();
      return this.#reply(text, cpuMs);
    } catch (error) {
      if (vm.isDisposed && !(error instanceof TooSlow)) return this.#stop(memoryLimitError(this.#head.limits), cpuMs);
      const { watchful } = this.#head;
      if (watchful && sharedMs === 0) return this.#stop({ code: "script_error", message: `${error}` }, cpuMs);
      this.#release(false);
      return watchful || error instanceof TooSlow ? SLOW : REJECTED;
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
    const { isolate } = this.#lease as Lease;
    const { rejections } = isolate;
    for (let op: Operation = first; ;) {
      if (this.#rejectionsArrived !== undefined) await this.#rejectionsArrived;
      if (rejections.length > 0) await enter(Op.unhandled, JSON.stringify(rejections.splice(0).map(describeRejection)));
      await (op === first ? enter(op, ...args) : enter(op));
      // Unlike the rest it needs neither a time limit nor a thread of its own.
      const glanced = isolate.entry.applySync(undefined, [Op.glance]) as string | undefined;
      const drained = glanced ?? (await enter(Op.drain));
      this.#rejectionsArrived = this.#head.watchful && op !== Op.finish ? afterNextPoll() : undefined;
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
    const busyMs = ended ? this.#release(!this.#tainted) : undefined;
    return { frame: { kind: "slice", head: { cpuMs, busyMs } }, body: text, ended };
  }

  #stop(error: ErrorInfo, cpuMs: number, body = "{}"): Reply {
    return { frame: { kind: "slice", head: { cpuMs, error, busyMs: this.#release(false) } }, body, ended: true };
  }

  #release(reusable: boolean): number {
    const lease = this.#lease;
    this.#lease = undefined;
    return lease === undefined ? 0 : this.#pool.recycle(lease, reusable);
  }
}
