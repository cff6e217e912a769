// The order of each session's runs, in storage: those that are open, and those that have ended.
import { createHash } from "node:crypto";
import type { PluginContext } from "@postern/kernel";
import { LRUCache } from "lru-cache";
import type { RunIdentity } from "../types.ts";

export type Session = Omit<RunIdentity, "runId">;

export type PastRun = Omit<RunIdentity, "sessionId">;

const REMEMBERED_SESSIONS = 1024;

export function keyOf({ principal, sessionId }: Session): string {
  return createHash("sha256")
    .update(JSON.stringify([principal, sessionId]))
    .digest("base64url");
}

/** Storage lists keys in the order in which they were added, by whichever process. That is the order of the runs. */
export class Queue {
  readonly #storage: PluginContext["storage"];
  /** The front of each queue as it was listed, the first run last. Runs only join at the back, so it holds until used up. */
  readonly #fronts = new LRUCache<string, RunIdentity[]>({ max: REMEMBERED_SESSIONS });

  constructor(storage: PluginContext["storage"]) {
    this.#storage = storage;
  }

  /** The run must be held. False if other runs are ahead of it. */
  async join({ runId, principal, sessionId }: RunIdentity): Promise<boolean> {
    const identity = { runId, principal, sessionId };
    await this.#storage.add(openKey(identity), identity, { runId });
    return (await this.first(identity))?.runId === runId;
  }

  /** The run whose turn it is, until it leaves. */
  async first(session: Session): Promise<RunIdentity | undefined> {
    const key = keyOf(session);
    for (;;) {
      const front = this.#fronts.get(key) ?? [];
      const first = front.at(-1);
      if (first !== undefined) {
        if (await this.has(first)) return first;
        if (front.at(-1) === first) front.pop();
        continue;
      }
      this.#fronts.delete(key);
      const last = (await this.open(session)).at(-1);
      if (last === undefined) return undefined;
      // A listing may miss a run that joins while it is made. The next has every run that is ahead of its last.
      const runs = await this.open(session);
      this.#fronts.set(key, runs.slice(0, runs.findIndex(({ runId }) => runId === last.runId) + 1).reverse());
    }
  }

  /** In turn. Left out: of all sessions. */
  async open(session?: Session): Promise<RunIdentity[]> {
    const items = await this.#storage.list(session === undefined ? "open/" : `open/${keyOf(session)}/`);
    return items.map(({ value }) => value as RunIdentity);
  }

  async has(identity: RunIdentity): Promise<boolean> {
    return (await this.#storage.get(openKey(identity))) !== undefined;
  }

  /** The runs that have ended and are not pruned, newest first. If `shared`, those of every principal. */
  async past(session: Session, shared: boolean): Promise<PastRun[]> {
    return (await this.#storage.list(pastPrefix(session, shared))).map(({ value }) => value as PastRun).reverse();
  }

  /** For the first run of the queue, which must be held. It may be repeated after a crash. */
  async leave(identity: RunIdentity, shared: boolean): Promise<void> {
    const { runId, principal } = identity;
    await this.#storage.add(pastPrefix(identity, shared) + runId, { runId, principal } satisfies PastRun, { runId });
    await this.remove(identity);
  }

  async remove(identity: RunIdentity): Promise<void> {
    await this.#storage.delete(openKey(identity));
  }
}

function openKey(identity: RunIdentity): string {
  return `open/${keyOf(identity)}/${identity.runId}`;
}

function pastPrefix(session: Session, shared: boolean): string {
  return shared ? `shared/${keyOf({ ...session, principal: "" })}/` : `past/${keyOf(session)}/`;
}
