// The store port on JetStream. docs/cluster.md says how the pieces fit.
import { setTimeout as sleep } from "node:timers/promises";
import { type Append, AppendInDoubt, type Store } from "@postern/kernel/store";
import { messageOf } from "@postern/protocol";
import type { Settings } from "../options.ts";
import type { Attempt } from "./chains.ts";
import { lastCursorOf } from "./history.ts";
import { createItems } from "./items.ts";
import { type Logs, Refusal } from "./line.ts";
import type { Head } from "./links.ts";
import { joinCluster, type Member } from "./member.ts";
import { CLUSTER } from "./names.ts";
import { Pruner } from "./pruning.ts";
import { assertStorable, recordAfter } from "./records.ts";
import { Upkeep } from "./upkeep.ts";

/** What a close cannot hand over in this time, the others take over as from a crash. */
const CLOSE_MS = 4000;
/** Long enough for every kernel to have had its turn at a free run. */
const HAND_OVER_MS = 1500;

interface Context {
  resumes: boolean;
  logger: Logs;
}

export interface StoreOptions {
  /** False leaves events unpublished, and takes the duty only to prune. */
  publishes?: boolean;
}

export async function openClusterStore(settings: Settings, context: Context, options?: StoreOptions): Promise<Store> {
  return storeOn(await joinCluster(settings, context.logger), context, options);
}

export function storeOn(member: Member, { resumes, logger }: Context, { publishes = true }: StoreOptions = {}): Store {
  const { sources, tail, chains, leases, history, blobs } = member;
  const pruner = new Pruner(member);
  const upkeep = new Upkeep(member, logger, publishes);
  const inDoubt = new WeakMap<Append, Attempt>();
  upkeep.start();

  async function currentHead(runId: string): Promise<Head | undefined> {
    await tail.sync();
    return chains.head(runId);
  }

  return {
    ...createItems(sources, tail, chains),
    handOverMs: HAND_OVER_MS,

    async append(append) {
      const runId = append.run.id;
      const earlier = inDoubt.get(append);
      const attempt = earlier ?? {};
      if (earlier === undefined) {
        assertStorable(append);
        if (append.blobs.length > 0) await Promise.all(append.blobs.map((blob) => blobs.store(blob)));
        leases.begin(runId);
      }
      inDoubt.delete(append);
      try {
        const outcome = await chains.extend(runId, (head) => recordAfter(head, append, chains.self), attempt);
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
      for (const record of records) journals.push(await sources.links.journalOf(record));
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

    blob: (hash) => blobs.get(hash),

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
      const late = new AbortController();
      const timeUp = sleep(CLOSE_MS, undefined, late).then(() => Promise.reject(new Error("NATS took too long")));
      await Promise.race([upkeep.finish().finally(() => leases.dropAll()), timeUp]).catch((error: unknown) =>
        logger().warn(`The other kernels take over from this one as after a crash: ${messageOf(error)}.`),
      );
      late.abort();
      leases.peers.close();
      tail.removeAllListeners();
      await sources.line.close();
    },
  };
}
