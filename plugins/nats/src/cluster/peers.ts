// Tells live kernels from dead ones, by asking those that hold leases. No two clocks are ever compared.
import type { Line } from "./line.ts";
import { MOVER, type Names } from "./names.ts";

const PINGS_PER_LEASE = 10;

interface Peer {
  /** Pings in a row that it has not answered, with nothing from it in the log either. */
  missed: number;
  /** Resolves once it has shown a sign of life, or is taken for dead. */
  verdict: PromiseWithResolvers<void>;
}

/**
 * A kernel is dead when it has been silent for `leaseMs` of this one's own time awake and connected. So neither an
 * outage nor a pause of this process makes the others look dead.
 */
export class Peers {
  readonly #line: Line;
  readonly #names: Names;
  readonly #peers = new Map<string, Peer>();
  readonly #owners: () => string[];
  readonly #intervalMs: number;
  readonly #timer: NodeJS.Timeout;

  constructor(line: Line, names: Names, self: string, leaseMs: number, owners: () => Iterable<string>) {
    this.#line = line;
    this.#names = names;
    this.#owners = () => [...owners()].filter((owner) => owner !== self && owner !== MOVER);
    this.#intervalMs = leaseMs / PINGS_PER_LEASE;
    this.#timer = setInterval(() => this.#pingAll(), this.#intervalMs);
    line.onConnection((nc) => {
      for (const peer of this.#peers.values()) peer.missed = 0;
      nc.subscribe(names.ping(self), {
        callback: (error, message) => void (error || (message.subject === names.ping(self) && message.respond())),
      });
    });
  }

  isDead(kernelId: string): boolean {
    // The first ping that counts may have been sent just after the last sign of life.
    return (this.#peers.get(kernelId)?.missed ?? 0) > PINGS_PER_LEASE;
  }

  heardFrom(kernelId: string): void {
    const peer = this.#peers.get(kernelId);
    if (peer === undefined) return;
    peer.missed = 0;
    peer.verdict.resolve();
  }

  /** Resolves when each kernel that holds one of these leases is known to be alive or dead. */
  async verdicts(heads: readonly { owner?: string | undefined }[]): Promise<void> {
    const wanted = this.#owners().filter((kernelId) => heads.some(({ owner }) => owner === kernelId));
    await Promise.all(wanted.map((owner) => this.#peer(owner).verdict.promise));
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #peer(kernelId: string): Peer {
    return this.#peers.getOrInsertComputed(kernelId, () => ({ missed: 0, verdict: Promise.withResolvers() }));
  }

  #pingAll(): void {
    const owners = this.#owners();
    const nc = this.#line.connection;
    for (const [kernelId, peer] of this.#peers) {
      if (nc === undefined || !owners.includes(kernelId)) peer.verdict.resolve();
      if (!owners.includes(kernelId)) this.#peers.delete(kernelId);
    }
    for (const owner of nc === undefined ? [] : owners) {
      const peer = this.#peer(owner);
      if (++peer.missed > PINGS_PER_LEASE) peer.verdict.resolve();
      nc?.request(this.#names.ping(owner), "", { timeout: this.#intervalMs * PINGS_PER_LEASE }).then(
        () => this.heardFrom(owner),
        () => {},
      );
    }
  }
}
