// The order of each session's runs, in storage: those that are open, and those that have ended.
import { createHash } from "node:crypto";
import type { PluginContext } from "@postern/kernel";
import type { RunIdentity } from "../types.ts";

export type Session = Omit<RunIdentity, "runId">;

export type PastRun = Omit<RunIdentity, "sessionId">;

export interface Place extends RunIdentity {
  /** Null while it is being chosen. */
  ticket: number | null;
}

export function keyOf({ principal, sessionId }: Session): string {
  return createHash("sha256")
    .update(JSON.stringify([principal, sessionId]))
    .digest("base64url");
}

/** Storage has no compare-and-set, so processes agree on the order by Lamport's bakery algorithm. */
export class Queue {
  readonly #storage: PluginContext["storage"];

  constructor(storage: PluginContext["storage"]) {
    this.#storage = storage;
  }

  /** The run must be held. False if other runs are ahead of it. */
  async join({ runId, principal, sessionId }: RunIdentity): Promise<boolean> {
    const identity = { runId, principal, sessionId };
    const key = openKey(identity);
    await this.#storage.add(key, { ...identity, ticket: null } satisfies Place, { runId });
    const places = await this.open(identity);
    const ticket = 1 + places.reduce((highest, place) => Math.max(highest, place.ticket ?? 0), 0);
    await this.#storage.set(key, { ...identity, ticket } satisfies Place, { runId });
    return places.length === 1;
  }

  /** In turn. A run without a ticket comes first, since none may start until it has one. Left out: of all sessions. */
  async open(session?: Session): Promise<Place[]> {
    const items = await this.#storage.list(session === undefined ? "open/" : `open/${keyOf(session)}/`);
    return items.map(({ value }) => value as Place).sort((a, b) => (a.ticket ?? 0) - (b.ticket ?? 0));
  }

  async has(identity: RunIdentity): Promise<boolean> {
    return (await this.#storage.get(openKey(identity))) !== undefined;
  }

  /** The runs that have ended, newest first. If `shared`, those of every principal. */
  async past(session: Session, shared: boolean): Promise<PastRun[]> {
    return (await this.#storage.list(pastPrefix(session, shared))).map(({ value }) => value as PastRun).reverse();
  }

  /** For the first run of the queue, which must be held. It may be repeated after a crash. */
  async leave(identity: RunIdentity, shared: boolean): Promise<void> {
    const { runId, principal } = identity;
    // Storage lists keys in the order in which they were added.
    await this.#storage.add(pastPrefix(identity, shared) + runId, { runId, principal } satisfies PastRun, { runId });
    await this.#storage.delete(openKey(identity));
  }
}

function openKey(identity: RunIdentity): string {
  return `open/${keyOf(identity)}/${identity.runId}`;
}

function pastPrefix(session: Session, shared: boolean): string {
  return shared ? `shared/${keyOf({ ...session, principal: "" })}/` : `past/${keyOf(session)}/`;
}
