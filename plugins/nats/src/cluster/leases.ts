// Who may drive a run. The lease is a field of the chain's head, so taking it and writing under it cannot cross.

import { crc32 } from "node:zlib";
import { type Chains, mark, type Sent } from "./chains.ts";
import { inGroups } from "./concurrency.ts";
import type { Head } from "./links.ts";
import { CLUSTER } from "./names.ts";
import { Peers } from "./peers.ts";
import type { Sources, Tail } from "./tail.ts";

/** A holder trusts its lease for this share of the time that the others wait. */
const TRUSTED_SHARE = 0.6;
/** Kernels take turns at a run that is free, and whoever made it due goes first. Most claims then meet no other. */
const FIRST_TURN_MS = 30;
const TURNS_MS = 250;

export class Leases {
  readonly peers: Peers;
  readonly #chains: Chains;
  readonly #tail: Tail;
  readonly #trustedMs: number;
  /** The leases that the kernel was told it has, and when the last link under each was sent, by both clocks. */
  readonly #held = new Map<string, { sentAt: number; at: number; seq: number }>();
  /** Runs with a write under way or in doubt. */
  readonly #busy = new Map<string, number>();
  #freeSince = new Map<number, number>();

  constructor({ line, names }: Sources, tail: Tail, chains: Chains, leaseMs: number) {
    this.#chains = chains;
    this.#tail = tail;
    this.#trustedMs = leaseMs * TRUSTED_SHARE;
    this.peers = new Peers(line, names, chains.self, leaseMs, () => tail.view.leases.keys());
    tail.on("link", ({ by, runId, owner, seq }) => {
      if (by === chains.self) return;
      this.peers.heardFrom(by);
      if (owner !== chains.self && seq > (this.#held.get(runId)?.seq ?? seq)) this.#held.delete(runId);
    });
  }

  /**
   * To take the lease, another kernel must see this one's last link and then hear nothing for `leaseMs`. That link
   * was stored after it was sent, so until most of that time has passed since the sending, nobody can have.
   */
  holds(runId: string): boolean {
    const held = this.#held.get(runId);
    // The monotonic clock stands still while a machine sleeps, and the other can be set back.
    return held !== undefined && Math.max(performance.now() - held.sentAt, Date.now() - held.at) < this.#trustedMs;
  }

  get onDuty(): boolean {
    return this.#held.has(CLUSTER) && this.#tail.view.open.get(CLUSTER)?.owner === this.#chains.self;
  }

  /** Brackets a write that may change the lease. */
  begin(runId: string): void {
    this.#busy.set(runId, (this.#busy.get(runId) ?? 0) + 1);
  }

  end(runId: string, stored?: Sent): void {
    const others = (this.#busy.get(runId) as number) - 1;
    if (others > 0) this.#busy.set(runId, others);
    else this.#busy.delete(runId);
    if (stored === undefined) return;
    const { link, sentAt } = stored;
    if (link.owner === this.#chains.self) this.#held.set(runId, { sentAt, at: link.at, seq: link.seq });
    else this.#held.delete(runId);
  }

  async claim(runId: string): Promise<boolean> {
    const owner = this.#chains.self;
    const canTake = (head: Head | undefined): boolean => (runId === CLUSTER || !!head?.run) && this.#isFree(head);
    let outcome: Sent | "refused" = "refused";
    this.begin(runId);
    try {
      outcome = await this.#chains.extend(runId, (head) => (canTake(head) ? mark(head, { owner }) : "refused"));
      return outcome !== "refused";
    } finally {
      this.end(runId, outcome === "refused" ? undefined : outcome);
    }
  }

  async release(runId: string): Promise<void> {
    const { self } = this.#chains;
    this.#held.delete(runId);
    this.begin(runId);
    const freed = (head: Head | undefined) =>
      head?.owner === self && !this.#held.has(runId) ? mark(head, { owner: undefined }) : "not ours";
    await this.#chains.extend(runId, freed).finally(() => this.end(runId));
  }

  /** Takes the duty if nobody has it. */
  async takeDuty(): Promise<boolean> {
    return this.onDuty || (this.#isFree(this.#tail.view.open.get(CLUSTER)) && (await this.claim(CLUSTER)));
  }

  /** With `inTurn`, a run is left out until it is this kernel's turn. */
  claimable(now: number, inTurn: boolean): string[] {
    const { self } = this.#chains;
    const free = this.#tail.view.due(now).filter((head) => head.owner !== self && this.#isFree(head));
    const time = performance.now();
    const since = new Map(free.map(({ seq }) => [seq, this.#freeSince.get(seq) ?? time]));
    this.#freeSince = since;
    const isOurTurn = ({ seq, runId }: Head): boolean =>
      time - (since.get(seq) as number) >= FIRST_TURN_MS + (crc32(runId + self) % TURNS_MS);
    return (inTurn ? free.filter(isOurTurn) : free).map(({ runId }) => runId);
  }

  /** Gives up the leases that the log gives this kernel without its knowing: a claim or a release had no answer. */
  async dropStray(): Promise<void> {
    const stray = this.#leased().filter((runId) => !this.#held.has(runId) && !this.#busy.has(runId));
    await inGroups(stray, (runId) => this.release(runId));
  }

  async dropAll(): Promise<void> {
    await inGroups([...new Set([...this.#leased(), ...this.#held.keys()])], (runId) => this.release(runId));
  }

  #leased(): string[] {
    return [...(this.#tail.view.leases.get(this.#chains.self) ?? [])];
  }

  #isFree(head: Head | undefined): boolean {
    return head?.owner === undefined || head.owner === this.#chains.self || this.peers.isDead(head.owner);
  }
}
