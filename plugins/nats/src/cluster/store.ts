// The store port on JetStream. docs/cluster.md says how the pieces fit.
import { setTimeout as sleep } from "node:timers/promises";
import { type Append, AppendInDoubt, isBulkSpace, type Store, type StoreContext } from "@postern/kernel/store";
import { isFinal, messageOf, PosternError } from "@postern/protocol";
import type { Settings } from "../options.ts";
import type { Attempt, Content } from "./chains.ts";
import { EVENTS_PER_RECORD, lastCursorOf } from "./history.ts";
import { createItems } from "./items.ts";
import { Refusal } from "./line.ts";
import type { Head } from "./links.ts";
import { joinCluster, type Member } from "./member.ts";
import { CLUSTER } from "./names.ts";
import { BLOB_REFRESH_MS, Pruner } from "./pruning.ts";
import { Upkeep } from "./upkeep.ts";

/** What a close cannot hand over in this time, the others take over as from a crash. */
const CLOSE_MS = 4000;

type Context = Pick<StoreContext, "resumes" | "logger">;

/** Unless it `publishes` events, it takes the duty only to prune. */
export async function openClusterStore(
  settings: Settings,
  context: Context,
  { publishes = true } = {},
): Promise<Store> {
  const member = await joinCluster(settings, context.logger);
  const upkeep = new Upkeep(member, context.logger, publishes);
  const store = storeOf(member, context);
  upkeep.start();
  return {
    ...store,
    async close() {
      const late = new AbortController();
      const handOver = upkeep.finish().finally(() => member.leases.dropAll());
      const timeUp = sleep(CLOSE_MS, undefined, late).then(() => Promise.reject(new Error("NATS took too long")));
      await Promise.race([handOver, timeUp]).catch((error: unknown) =>
        context.logger().warn(`The other kernels take over from this one as after a crash: ${messageOf(error)}.`),
      );
      late.abort();
      await store.close();
    },
  };
}

/** The port, with nothing in the background. */
export function storeOf(member: Member, { resumes }: Pick<Context, "resumes">): Store {
  const { sources, tail, chains, leases, history, checkpoint } = member;
  const { values, names, links } = sources;
  const pruner = new Pruner(sources, tail, chains, checkpoint);
  const inDoubt = new WeakMap<Append, Attempt>();
  let blobs = { stored: new Map<string, Promise<unknown>>(), since: 0 };

  function storeBlob({ hash, text }: Append["blobs"][number]): Promise<unknown> {
    const at = Date.now();
    if (Math.abs(at - blobs.since) > BLOB_REFRESH_MS) blobs = { stored: new Map(), since: at };
    const { stored } = blobs;
    const storing = stored.get(hash) ?? values.put(names.blob(hash), text, { at });
    if (!stored.has(hash)) storing.catch(() => stored.delete(hash));
    stored.set(hash, storing);
    return storing;
  }

  async function currentHead(runId: string): Promise<Head | undefined> {
    await tail.sync();
    return chains.head(runId);
  }

  return {
    ...createItems(sources, tail, chains),

    async append(append) {
      const runId = append.run.id;
      const earlier = inDoubt.get(append);
      const attempt = earlier ?? {};
      if (earlier === undefined) {
        assertStorable(append);
        if (append.blobs.length > 0) await Promise.all(append.blobs.map(storeBlob));
        leases.begin(runId);
      }
      inDoubt.delete(append);
      try {
        const outcome = await chains.extend(runId, (head) => recordFor(append, head, chains.self), attempt);
        leases.end(runId, typeof outcome === "string" || append.lease === "none" ? undefined : outcome);
        return typeof outcome === "string" ? outcome : "ok";
      } catch (cause) {
        if (attempt.sent === undefined || (cause instanceof Refusal && cause.isFirstAnswer && !earlier)) {
          leases.end(runId);
          throw cause;
        }
        inDoubt.set(append, attempt);
        throw new AppendInDoubt(messageOf(cause), { cause });
      }
    },

    async read(runId, from) {
      const head = await currentHead(runId);
      if (head?.run === undefined) return undefined;
      const { run, position, total, owner } = head;
      const records = await chains.records(head, Math.max(position - from, 0));
      const journals: string[] = [];
      for (const record of records) journals.push(await links.journalOf(record));
      return { run, position, seq: total, journals, leased: owner === chains.self };
    },

    catchUp: tail.sync,
    events: (filter, after, limit) => history.events(filter, after, limit),
    lastCursor: () => tail.sync().then(() => lastCursorOf(tail.view.seq)),
    run: async (runId) => structuredClone((await currentHead(runId))?.run),
    runs: (filter, limit) => tail.sync().then(() => history.runs(filter, limit)),
    claim: async (runId) => runId !== CLUSTER && leases.claim(runId),
    release: (runId) => leases.release(runId),
    holds: (runId) => leases.holds(runId),

    async claimable(now) {
      // A short-lived kernel asks once, and so has to wait until it knows who is alive.
      if (!resumes) await tail.sync().then(() => leases.peers.verdicts(tail.view.due(now)));
      return leases.claimable(now, resumes);
    },

    blob: async (hash) => (await values.get(names.blob(hash)))?.text,

    watch(listener) {
      let changed: Set<string> | undefined;
      const tell = (runIds: string[]): void => {
        if (changed === undefined) {
          setImmediate(() => {
            const told = [...(changed as Set<string>)];
            changed = undefined;
            listener(told);
          });
        }
        changed ??= new Set();
        for (const runId of runIds) changed.add(runId);
      };
      tail.on("jumped", tell).on("link", ({ by, runId, write }) => {
        if (runId === CLUSTER) return;
        if (by !== chains.self) tell([runId]);
        // Its writer has been answered already, when followers could not see it yet.
        else if (!chains.sending.has(write)) tell([]);
      });
    },

    prune: async (before, limit, keptBy = "") => ((await leases.takeDuty()) ? pruner.prune(before, limit, keptBy) : 0),

    async close() {
      leases.peers.close();
      tail.removeAllListeners();
      await sources.line.close();
    },
  };
}

function assertStorable({ eventCount, items }: Append): void {
  if (eventCount > EVENTS_PER_RECORD) {
    throw new PosternError("limit_exceeded", `A cluster takes at most ${EVENTS_PER_RECORD} events in one commit`);
  }
  const bulk = items.find(({ space }) => isBulkSpace(space));
  if (bulk !== undefined) throw new PosternError("invalid_input", `A record cannot write to the space ${bulk.space}`);
}

function recordFor(append: Append, head: Head | undefined, self: string): Content | "conflict" | "fenced" {
  const { run, position, seq, eventCount, events, journal, lease, dueAt, items, blobs } = append;
  if (head?.run !== undefined && lease !== "none" && head.owner !== self) return "fenced";
  if ((head?.position ?? 0) !== position) return "conflict";
  return {
    run,
    position: position + 1,
    total: seq + eventCount,
    owner: lease === "hold" ? self : lease === "none" ? head?.owner : undefined,
    dueAt,
    finishedAt: isFinal(run.state) && dueAt === undefined ? Date.now() : undefined,
    eventCount,
    events,
    journal,
    items: items.length > 0 ? items : undefined,
    blobs: blobs.length > 0 ? blobs.map(({ hash }) => hash) : undefined,
  };
}
