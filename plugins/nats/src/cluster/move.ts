// Moves a data folder into the cluster. Each step can be repeated, so a move that was cut short is finished by another.
import { randomUUID } from "node:crypto";
import { type FolderContents, type Item, isBulkSpace, readFolder } from "@postern/kernel/store";
import { isFinal, PosternError } from "@postern/protocol";
import { messageIdOf, type Position, positionKey } from "../events/position.ts";
import type { Settings } from "../options.ts";
import { inGroups } from "./concurrency.ts";
import { type Logs, Refusal } from "./line.ts";
import { joinCluster, type Member } from "./member.ts";
import { MOVER } from "./names.ts";
import { assertStorable, recordOf } from "./records.ts";
import { storeOn } from "./store.ts";

export interface Moved {
  runs: number;
  /** Runs that are not over. */
  unfinished: number;
  /** Keys under which the cluster had another value already, which it keeps. */
  clashes: { space: string; key: string }[];
}

const OWN_SPACE = "plugin:nats";
/** Tells one store from another, whatever addresses reach them. */
const STORE_ID = "storeId";
const AT_ONCE = 64;

export async function moveFolder(settings: Settings, folder: string, logger: Logs): Promise<Moved> {
  const contents = await readFolder(folder);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(contents.close);
  const begun = contents.destination;
  const elsewhere = begun && goingElsewhere(folder, begun.address);
  const member = await joinCluster(settings, logger, elsewhere);
  const store = storeOn(member, { resumes: false, logger });
  cleanUp.defer(store.close);

  const storeId = await store.add({ space: OWN_SPACE, key: STORE_ID, value: JSON.stringify(randomUUID()) });
  if (begun !== undefined && begun.storeId !== storeId) throw elsewhere;
  const destination = { storeId, address: `${settings.login.servers.join(",")}, prefix "${settings.subjects.prefix}"` };

  const runs = contents.runs();
  await inGroups(runs, async ({ id, createdAt }) => {
    const there = (await member.chains.head(id))?.run;
    if (there === undefined || there.createdAt === createdAt) return;
    throw new PosternError("conflict", `The cluster has another run "${id}" already. Nothing was moved.`);
  });
  contents.mark("moving", destination);

  const clashes: Moved["clashes"] = [];
  const indexItems = new Map<string, Item[]>();
  const runIds = new Set(runs.map(({ id }) => id));
  let published = 0;
  for (const item of contents.items()) {
    const { space, key, runId = "" } = item;
    if (space === OWN_SPACE) {
      if (key === positionKey(settings.subjects)) published = await publishedUpTo(member, JSON.parse(item.value));
    } else if (!isBulkSpace(space) && runIds.has(runId)) {
      indexItems.getOrInsert(runId, []).push(item);
    } else if ((await store.add(item)) !== item.value) {
      clashes.push({ space, key });
    }
  }
  await copyRecords(member, contents, indexItems, published);
  contents.mark("moved", destination);
  return { runs: runs.length, unfinished: runs.filter(({ state }) => !isFinal(state)).length, clashes };
}

function goingElsewhere(folder: string, address: string): Refusal {
  const problem = `A move of ${folder} into another cluster's store (${address}) was cut short.`;
  return new Refusal("conflict", `${problem} Finish it there, since its scripts would otherwise go on in both.`);
}

/** The cursor up to which the folder's events are in this cluster's public stream already. */
async function publishedUpTo({ relay }: Member, { cursor, sequence, messageId }: Position): Promise<number> {
  const event = await relay.eventAt(sequence);
  return event !== undefined && messageIdOf(event) === messageId ? cursor : 0;
}

/** No kernel can take or change a run before its last record is there, which brings its open approvals too. */
async function copyRecords(
  { chains, blobs }: Member,
  contents: FolderContents,
  indexItems: Map<string, Item[]>,
  published: number,
): Promise<void> {
  const sending = new Map<string, Promise<unknown>>();
  const finishSending = (): Promise<unknown> => Promise.all(sending.values()).finally(() => sending.clear());
  for (const { isLast, cursor, ...record } of contents.records()) {
    const { run, position } = record;
    if (sending.has(run.id) || sending.size === AT_ONCE) await finishSending();
    const append = { ...record, items: (isLast && indexItems.get(run.id)) || [] };
    assertStorable(append);
    for (const blob of append.blobs) await blobs.store(blob);
    const content = {
      ...recordOf(append, isLast ? undefined : MOVER),
      ...(!isLast && { dueAt: undefined, finishedAt: undefined }),
      published: cursor <= published || undefined,
    };
    const sent = chains.extend(run.id, (head) => ((head?.position ?? 0) === position ? content : "copied before"));
    // Its failure is thrown when its group is waited for.
    sent.catch(() => {});
    sending.set(run.id, sent);
  }
  await finishSending();
}
