import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { availableParallelism } from "node:os";
import type { OpenHead, SandboxNotice, SliceTerms, ToThread } from "@postern/protocol";
import { ALL_THREADS, type Frame, readFrames, writeFrame } from "../framing.ts";
import { Vigil } from "../vigil.ts";
import { takeAhead } from "./head-start.ts";
import { launch, type MemoryLimits } from "./launch.ts";
import { ASLEEP, Pace } from "./pace.ts";
import { place } from "./placement.ts";
import { Thread, TICK_MS } from "./thread.ts";

export type Answer = { kind: "frame"; frame: Frame; body: string } | { kind: "left" } | Loss;

/** The process died while the script was running in it. */
export interface Loss {
  kind: "lost";
  /**
   * `restart`: for another script's sake. `blocked`: a slice on this script's shared thread could not be interrupted.
   * `no_start`: it never came up. The rest make the script a suspect.
   */
  cause: "restart" | "blocked" | "no_start" | "memory" | "silent" | "killed" | "crash";
  detail: string;
  ranMs: number;
  /** No other script was in the process, or had been lately. */
  alone: boolean;
}

/** A script's place in a process. */
export interface Seat {
  readonly process: SandboxProcess;
  readonly slot: number;
  readonly thread: Thread;
  readonly pace: Pace;
  /** Whether its latest slice has a thread of its own. */
  threaded: boolean;
  /** When it last sent a frame. */
  usedAt: number;
  answer: ((answer: Answer) => void) | undefined;
}

/** A thread costs as much to start as a hundred short scripts do to run, and many a process runs only one or two. */
const SCRIPTS_ON_ONE_THREAD = 8;
/** A script that waits less than this is in the middle of quick calls, and would only be replayed at once. */
const IDLE_MS = 20;
/** Longer than a stopped script can linger before it stops or takes the process down. */
const LINGER_MS = 1000;
const HAS_SPARE_CORE = availableParallelism() > 1;
const MAX_FRAME_CHARS = 400 * 1024 * 1024;

/** One sandbox process, and the scripts that are seated in it. */
export class SandboxProcess {
  readonly exited: Promise<void>;
  alive = true;
  /** Its memory is near the budget. */
  pressed = false;
  /** Called when a script that waits for memory may be able to start. */
  onRoom: () => void = () => {};
  /** Called when it is empty, and worth replacing for its memory. */
  onBloated: () => void = () => {};
  /** Called when it has died, unless it was only being replaced or closed. */
  onLoss: (cause: Loss["cause"], detail: string) => void = () => {};
  readonly #child: ChildProcess;
  readonly #threads: Thread[];
  readonly #seats = new Map<number, Seat>();
  readonly #vigil = new Vigil();
  #sideBySide = false;
  #lastThread: Thread;
  #lastSlot = 0;
  #retired = false;
  #lastLeftAt = Number.NEGATIVE_INFINITY;
  #ticker: NodeJS.Timeout | undefined;
  #stderr = "";
  #cause: Loss["cause"] | undefined;
  #blocked: Thread | undefined;

  constructor(threads: number, limits: MemoryLimits) {
    const child = takeAhead(threads, limits) ?? launch(threads, limits);
    this.#child = child;
    this.exited = new Promise((resolve) => {
      child.on("error", (error) => {
        this.#stderr += error.message;
      });
      child.on("close", (_, signal) => resolve(this.#lose(signal)));
    });
    // A stream fails when the process dies, which `close` reports.
    for (const stream of child.stdio) stream?.on("error", () => this.kill());
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      for (const line of text.split("\n")) this.#notice(line as SandboxNotice);
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      if (this.#stderr.length < 2000) this.#stderr += text.slice(0, 2000);
    });
    this.#threads = (child.stdio.slice(3) as Socket[]).map((socket) => {
      const thread = new Thread(socket);
      readFrames(socket, MAX_FRAME_CHARS, (slot, frame, body) => this.#receive(thread, slot, frame, body));
      return thread;
    });
    this.#lastThread = this.#threads[0] as Thread;
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** How many scripts it has been given. */
  get served(): number {
    return this.#lastSlot;
  }

  get busy(): boolean {
    return this.#threads.some(({ running }) => running.size > 0);
  }

  seat(session: string): Seat {
    if (this.#lastSlot === SCRIPTS_ON_ONE_THREAD) this.#child.stdin?.write(ALL_THREADS);
    const started = this.#lastSlot < SCRIPTS_ON_ONE_THREAD ? this.#threads.slice(0, 1) : this.#threads;
    const thread = place(session, started, this.#lastThread, performance.now());
    this.#lastThread = thread;
    const seat: Seat = {
      process: this,
      slot: ++this.#lastSlot,
      thread,
      pace: new Pace(),
      threaded: false,
      usedAt: 0,
      answer: undefined,
    };
    this.#seats.set(seat.slot, seat);
    return seat;
  }

  /** False once the process has died, or has taken the seat back to free memory. */
  holds(seat: Seat): boolean {
    return this.#seats.has(seat.slot);
  }

  open(seat: Seat, head: OpenHead, surface: string): Promise<Answer> {
    const known = seat.thread.surface === surface;
    seat.thread.surface = surface;
    return this.ask(seat, { kind: "open", head }, known ? "" : surface);
  }

  deliver(seat: Seat, { budgetMs, sharedMs }: SliceTerms, delivery: string): Promise<Answer> {
    // With other scripts under way there is no core to spare.
    const isAlone = this.#seats.size === 1 && HAS_SPARE_CORE;
    const { hostMs, threadMs } = isAlone ? seat.pace.next(performance.now(), this.#sideBySide) : ASLEEP;
    const answer = this.ask(seat, { kind: "deliver", head: { budgetMs, sharedMs, awakeMs: threadMs } }, delivery);
    this.#vigil.keep(hostMs);
    return answer;
  }

  tell(seat: Seat, frame: ToThread, body: string): void {
    writeFrame(seat.thread.socket, seat.slot, frame, body);
    seat.usedAt = performance.now();
  }

  ask(seat: Seat, frame: ToThread & { head: SliceTerms }, body: string): Promise<Answer> {
    seat.threaded = frame.head.sharedMs === 0;
    this.tell(seat, frame, body);
    seat.thread.running.add(seat);
    if (this.#ticker === undefined) {
      this.#ticker = setInterval(() => this.#tick(), TICK_MS);
      this.#child.stdin?.write(".");
    }
    return new Promise((resolve) => {
      seat.answer = resolve;
    });
  }

  /** `ended` means that the thread has forgotten the script by itself. */
  leave(seat: Seat, ended: boolean): void {
    if (!this.#seats.delete(seat.slot)) return;
    this.#lastLeftAt = performance.now();
    if (!ended) writeFrame(seat.thread.socket, seat.slot, { kind: "drop", head: null } satisfies ToThread);
    this.#answer(seat, { kind: "left" });
    if (this.#retired) this.retire();
  }

  /** Ends it when its last script has left. */
  retire(): void {
    this.#retired = true;
    if (this.#seats.size === 0) this.kill("restart");
  }

  /** Takes back the seats of scripts that are waiting, to free their memory. They will be replayed. */
  shed(): void {
    const now = performance.now();
    for (const seat of this.#seats.values()) {
      if (seat.answer === undefined && now - seat.usedAt > IDLE_MS) this.leave(seat, false);
    }
  }

  kill(cause?: Loss["cause"]): void {
    this.#cause ??= cause;
    this.alive = false;
    this.#child.kill("SIGKILL");
  }

  #answer(seat: Seat, answer: Answer): void {
    this.#sideBySide = this.#vigil.end();
    seat.thread.running.delete(seat);
    seat.answer?.(answer);
    seat.answer = undefined;
    if (this.pressed && !this.busy) this.onRoom();
  }

  #receive(thread: Thread, slot: number, frame: Frame, body: string): void {
    thread.heard();
    const seat = this.#seats.get(slot);
    if (seat?.thread === thread) this.#answer(seat, { kind: "frame", frame, body });
  }

  #notice(notice: SandboxNotice): void {
    if (notice === "over_budget") this.kill("memory");
    else if (notice === "unstoppable") this.kill("restart");
    else if (notice === "bloated" && this.#seats.size === 0) this.onBloated();
    else if (notice === "pressure") {
      this.pressed = true;
      this.shed();
    } else if (notice === "relief") {
      this.pressed = false;
      this.onRoom();
    }
  }

  #tick(): void {
    if (this.pressed) this.shed();
    for (const thread of this.#threads) {
      const trouble = thread.tick();
      if (trouble === "blocked") this.#blocked = thread;
      if (trouble !== undefined) this.kill(trouble);
    }
    if (this.#threads.some(({ silentTicks }) => silentTicks > 0)) {
      this.#child.stdin?.write(".");
    } else {
      clearInterval(this.#ticker);
      this.#ticker = undefined;
    }
  }

  #lose(signal: NodeJS.Signals | null): void {
    this.alive = false;
    this.pressed = false;
    clearInterval(this.#ticker);
    const detail = `${signal ?? "exit"} ${this.#stderr.trim()}`.trim();
    const fromOutside = this.#stderr === "" && (signal === "SIGKILL" || signal === "SIGTERM");
    let cause = this.#cause ?? (fromOutside ? "killed" : "crash");
    if (!this.#threads.some(({ ready }) => ready)) cause = "no_start";
    if (this.#cause !== "restart") this.onLoss(cause, detail);
    const now = performance.now();
    const alone = this.#seats.size === 1 && now - this.#lastLeftAt > LINGER_MS;
    for (const seat of this.#seats.values()) {
      const own = cause === "blocked" && seat.thread !== this.#blocked ? "restart" : cause;
      this.#answer(seat, { kind: "lost", cause: own, detail, ranMs: now - seat.usedAt, alone });
    }
    this.#seats.clear();
    this.onRoom();
  }
}
