// The order of each session's runs, in storage: those that are open, and those that have ended.
import { createHash, randomUUID } from "node:crypto";
import type { PluginContext } from "@postern/kernel";
import { LRUCache } from "lru-cache";
import type { RunIdentity } from "../types.ts";

export type Session = Omit<RunIdentity, "runId">;

export type PastRun = Omit<RunIdentity, "sessionId">;

/** A session's past, for as long as storage has this `mark`. Each run that leaves stores a new one. */
interface Past {
  mark: unknown;
  runs: PastRun[];
}

const REMEMBERED_SESSIONS = 1024;
/** A shorter past is listed for each prompt. */
const LONG_PAST_RUNS = 64;
/** Pruning, which happens about this often, shows only in a new listing. */
const RELIST_MS = 60_000;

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
  /** None is of a shared history, whose runs do not leave in turn. */
  readonly #pasts = new LRUCache<string, Past>({ max: REMEMBERED_SESSIONS, ttl: RELIST_MS, ttlAutopurge: true });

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

  /** For the first run of the queue: the runs that have ended, newest first. If `shared`, those of every principal. */
  async past(session: Session, shared: boolean): Promise<readonly PastRun[]> {
    const prefix = pastPrefix(session, shared);
    const known = this.#pasts.get(prefix);
    const mark = await this.#storage.get(markKey(prefix));
    if (known !== undefined && known.mark === mark) return known.runs;
    const runs = (await this.#storage.list(prefix)).map(({ value }) => value as PastRun).reverse();
    if (mark !== undefined && runs.length >= LONG_PAST_RUNS) this.#pasts.set(prefix, { mark, runs });
    return runs;
  }

  /** For the first run of the queue, which must be held. It may be repeated after a crash. */
  async leave(identity: RunIdentity, shared: boolean): Promise<void> {
    const { runId, principal } = identity;
    const run: PastRun = { runId, principal };
    const prefix = pastPrefix(identity, shared);
    const known = this.#pasts.get(prefix);
    const isCurrent = known !== undefined && known.mark === (await this.#storage.get(markKey(prefix)));
    const mark = randomUUID();
    await this.#storage.add(prefix + runId, run, { runId });
    if (!shared) await this.#storage.set(markKey(prefix), mark, { runId });
    // If it has left already, another holder took it over, and later runs may have left too.
    if (!(await this.#storage.delete(openKey(identity))) || !isCurrent) return;
    known.mark = mark;
    known.runs.unshift(run);
  }
}

function markKey(prefix: string): string {
  return `mark/${prefix.slice(0, -1)}`;
}

function openKey(identity: RunIdentity): string {
  return `open/${keyOf(identity)}/${identity.runId}`;
}

function pastPrefix(session: Session, shared: boolean): string {
  return shared ? `shared/${keyOf({ ...session, principal: "" })}/` : `past/${keyOf(session)}/`;
}
