// What a store does in the background. One kernel at a time has the duty to publish events and to write checkpoints.
import { messageOf } from "@postern/protocol";
import { pause } from "../wire/pause.ts";
import { isCheckpointDue } from "./checkpoints.ts";
import type { Leases } from "./leases.ts";
import type { Logs } from "./line.ts";
import type { Relay } from "./relay.ts";
import type { Tail } from "./tail.ts";

const POLL_MS = 1000;
const DUTY_MS = 250;
/** Events gather for this long after a batch, so that a busy cluster pays for few round trips. */
const GATHER_MS = 10;
/** A lone failure is usual when the duty or a leader changes. */
const FAILURES_BEFORE_WARNING = 3;
const FEW_MESSAGES = 64;

export interface Chores {
  tail: Tail;
  leases: Leases;
  relay: Relay;
  checkpoint(): Promise<void>;
}

export class Upkeep {
  readonly #chores: Chores;
  readonly #logger: Logs;
  readonly #publishes: boolean;
  readonly #stopping = new AbortController();
  #loops: Promise<unknown> | undefined;
  #isBehind = true;
  #wake = (): void => {};

  constructor(chores: Chores, logger: Logs, publishes: boolean) {
    this.#publishes = publishes;
    this.#chores = chores;
    this.#logger = logger;
  }

  start(): void {
    const { tail, leases, checkpoint } = this.#chores;
    tail.on("link", () => this.#nudge()).on("jumped", () => this.#nudge());
    this.#loops = Promise.all([
      this.#repeat("The cluster's log cannot be followed", POLL_MS, () => tail.poll().then(() => leases.dropStray())),
      this.#repeat("No checkpoint can be written", DUTY_MS, async () => {
        if ((await this.#seekDuty()) && isCheckpointDue(tail.view)) await checkpoint();
      }),
      this.#repeat("Events cannot be published, and are kept until they can", GATHER_MS, () => this.#publish()),
    ]);
  }

  /** Ends the loops. The holder of the duty first publishes what is stored by now. */
  async finish(): Promise<void> {
    const { tail, relay, checkpoint } = this.#chores;
    this.#stopping.abort();
    this.#wake();
    await this.#loops;
    await tail.sync();
    // A short-lived kernel may be the only one, and must not leave its events behind.
    if (!(await this.#seekDuty())) return;
    for (const { seq } = tail.view; this.#publishes && (await relay.step()) && !relay.isPast(seq););
    await relay.save();
    if (tail.view.seq - tail.view.indexed > FEW_MESSAGES) await checkpoint();
  }

  async #seekDuty(): Promise<boolean> {
    const { leases } = this.#chores;
    const onDuty = this.#publishes ? await leases.takeDuty() : leases.onDuty;
    if (onDuty) this.#nudge();
    return onDuty;
  }

  #nudge(): void {
    this.#isBehind = true;
    this.#wake();
  }

  async #publish(): Promise<void> {
    const { leases, relay } = this.#chores;
    if (!this.#isBehind) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    this.#isBehind = false;
    if (!leases.onDuty || !this.#publishes) return relay.forget();
    try {
      while (leases.onDuty && !this.#stopping.signal.aborted && (await relay.step()));
    } catch (error) {
      this.#isBehind = true;
      throw error;
    }
  }

  async #repeat(problem: string, everyMs: number, work: () => Promise<void>): Promise<void> {
    const { signal } = this.#stopping;
    for (let failures = 0; !signal.aborted; await pause(failures > 0 ? Math.max(everyMs, DUTY_MS) : everyMs, signal)) {
      try {
        await work();
        failures = 0;
      } catch (error) {
        if (++failures === FAILURES_BEFORE_WARNING) this.#logger().warn(`${problem}: ${messageOf(error)}.`);
      }
    }
  }
}
