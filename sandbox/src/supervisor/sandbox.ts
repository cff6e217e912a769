import { type MemoryLimits, THREADS } from "./launch.ts";
import { SandboxProcess } from "./process.ts";

/** Even a bare isolate that is disposed leaves about a kilobyte behind, so a process that is never idle would only grow. */
const SCRIPTS_PER_PROCESS = 50_000;

/** Keeps a sandbox process alive for all scripts, and a second one in which the suspects of a crash run alone. */
export class Sandbox {
  onLoss: SandboxProcess["onLoss"] = () => {};
  readonly #limits: MemoryLimits;
  readonly #scriptsPerProcess: number;
  readonly #processes = new Set<SandboxProcess>();
  #shared: SandboxProcess | undefined;
  #quarantine: SandboxProcess | undefined;
  #waitingForRoom: (() => void)[] = [];
  readonly #suspects: { ranMs: number; enter: (admitted: boolean) => void }[] = [];
  #occupied = false;

  constructor(limits: MemoryLimits, scriptsPerProcess = SCRIPTS_PER_PROCESS) {
    this.#scriptsPerProcess = scriptsPerProcess;
    this.#limits = limits;
  }

  /** Starts a process if none is running, or the last has served its share. */
  shared(): SandboxProcess {
    if (!this.#shared?.alive || this.#shared.served >= this.#scriptsPerProcess) {
      this.#shared?.retire();
      const process = this.#launch(THREADS);
      process.onRoom = () => {
        for (const wake of this.#waitingForRoom.splice(0)) wake();
      };
      process.onBloated = () => {
        if (!process.alive) return;
        process.kill("restart");
        this.shared();
      };
      this.#shared = process;
    }
    return this.#shared;
  }

  /** Undefined if a script may start now. Under memory pressure scripts start one at a time. */
  room(): Promise<void> | undefined {
    if (!this.#shared?.pressed) return undefined;
    this.#shared.shed();
    if (!this.#shared.busy) return undefined;
    return new Promise((resolve) => this.#waitingForRoom.push(resolve));
  }

  /**
   * True when it is this suspect's turn, or false if the culprit is found first. Those that had run least go first:
   * they are quick to clear, or else they brought the crash with them.
   */
  enterQuarantine(ranMs: number): Promise<boolean> {
    return new Promise((enter) => {
      if (this.#suspects.push({ ranMs, enter }) > 1 || this.#occupied) return;
      this.#occupied = true;
      setImmediate(() => this.#admitSuspect());
    });
  }

  quarantine(): SandboxProcess {
    if (!this.#quarantine?.alive) this.#quarantine = this.#launch(1);
    return this.#quarantine;
  }

  /** A script that did not leave cleanly may still be running, and must not be mistaken for the next suspect. */
  leaveQuarantine(how: "clean" | "stopped" | "guilty"): void {
    if (how === "guilty") for (const { enter } of this.#suspects.splice(0)) enter(false);
    if (how !== "clean" || this.#suspects.length === 0) this.#quarantine?.kill("restart");
    this.#admitSuspect();
  }

  /** Close every script first. */
  async close(): Promise<void> {
    for (const process of this.#processes) process.kill("restart");
    await Promise.all([...this.#processes].map(({ exited }) => exited));
  }

  #admitSuspect(): void {
    const next = this.#suspects.sort((a, b) => b.ranMs - a.ranMs).pop();
    this.#occupied = next !== undefined;
    next?.enter(true);
  }

  #launch(threads: number): SandboxProcess {
    const process = new SandboxProcess(threads, this.#limits);
    process.onLoss = this.onLoss;
    this.#processes.add(process);
    void process.exited.then(() => this.#processes.delete(process));
    return process;
  }
}
