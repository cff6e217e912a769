// Retention. A pass reads the log from its start up to the first message that is too young, so it meets every run that
// is due to go, all that a crashed pass left, and every old record that stays.

import type { Item } from "@postern/kernel/store";
import type { Blobs } from "./blobs.ts";
import { type Chains, mark } from "./chains.ts";
import { inGroups } from "./concurrency.ts";
import { segmentOf } from "./history.ts";
import type { Belonging, Head, Link } from "./links.ts";
import type { Member } from "./member.ts";
import { CLUSTER } from "./names.ts";
import type { Message } from "./stream.ts";
import type { Sources, Tail } from "./tail.ts";

/** What stays is read again by each pass, so many such messages make passes rare. */
const REST_MS_PER_SURVIVOR = 20;
const FEW_SURVIVORS = 1000;

interface Pass {
  after: number;
  survivors: Set<number>;
  blobsInUse: Set<string>;
}

export class Pruner {
  readonly #sources: Sources;
  readonly #tail: Tail;
  readonly #chains: Chains;
  readonly #blobs: Blobs;
  readonly #checkpoint: () => Promise<void>;
  #pass: Pass | undefined;
  #restsUntil = 0;

  constructor({ sources, tail, chains, blobs, checkpoint }: Member) {
    this.#blobs = blobs;
    this.#sources = sources;
    this.#tail = tail;
    this.#chains = chains;
    this.#checkpoint = checkpoint;
  }

  /** A pass that reaches `limit` goes on at the next call. */
  async prune(before: number, limit: number, keptBy: string): Promise<number> {
    const { log } = this.#sources;
    const { view } = this.#tail;
    if (performance.now() < this.#restsUntil) return 0;
    const pass = this.#pass ?? { after: 1, survivors: new Set(), blobsInUse: new Set() };
    this.#pass = undefined;
    await this.#tail.sync();
    const first = await log.next(">", pass.after);
    if (first === undefined || (pass.after === 1 && (await this.#read(first)).at >= before)) return 0;
    const top = view.seq;
    const kept = new Set(view.items(keptBy).map(({ runId }) => runId));
    const mayGo = (head: Head | undefined): head is Head =>
      (head?.finishedAt ?? before) < before && !kept.has(head?.runId);
    const itemsByRun = Map.groupBy(view.items(), ({ runId }) => runId);
    let count = 0;

    for await (const batch of log.scan(first.seq - 1, top)) {
      const read = await Promise.all(batch.map((message) => this.#read(message)));
      const young = read.findIndex(({ at }) => at >= before);
      const old = young === -1 ? read : read.slice(0, young);
      // Those who lag find a hole in the log only where a checkpoint can take them past it.
      if (old.some(({ seq }) => seq > view.indexed)) await this.#checkpoint();
      const covered = old.filter(({ seq }) => seq <= view.indexed);
      const runIds = [...new Set(covered.flatMap(({ runId }) => runId ?? []))];
      const heads = new Map(await inGroups(runIds, async (id) => [id, await this.#chains.head(id)] as const));
      const going = [...heads.values()].filter(mayGo).slice(0, limit - count);
      for (const gone of await inGroups(going, (head) => this.#bury(head, itemsByRun.get(head.runId)))) {
        if (gone === undefined) continue;
        heads.set(gone.runId, gone);
        count++;
      }
      for (const { seq, link, runId } of covered) {
        const head = heads.get(runId as string);
        if (link === undefined || head?.run === undefined || head.born !== link.born) continue;
        pass.survivors.add(seq);
        for (const hash of link.blobs ?? []) pass.blobsInUse.add(hash);
      }
      await inGroups(covered, (message) => this.#clear(message, heads.get(message.runId as string), pass));
      if (count === limit) {
        this.#pass = pass;
        return count;
      }
      if (covered.length < read.length) break;
      pass.after = (batch.at(-1) as Message).seq;
    }
    await this.#blobs.prune(before, pass.blobsInUse);
    const { size } = pass.survivors;
    if (size > FEW_SURVIVORS) this.#restsUntil = performance.now() + size * REST_MS_PER_SURVIVOR;
    return count;
  }

  async #read(message: Message): Promise<Old> {
    const { names, links } = this.#sources;
    const { seq } = message;
    const kind = names.kindOf(message.subject);
    if (kind === "index") return { seq, ...segmentOf(message) };
    if (kind === "belongs") {
      const belonging: Belonging = JSON.parse(message.data.toString());
      return { seq, at: belonging.at, runId: belonging.runId, belonging };
    }
    const link = await links.decode(message);
    return { seq, at: link?.at ?? 0, runId: link?.runId, link };
  }

  /** Ends the chain with a link that has no run, unless the run has moved on. From then on the run is not found. */
  async #bury(head: Head, own: Item[] = []): Promise<Link | undefined> {
    const { log, names } = this.#sources;
    const { runId } = head;
    const places: number[] = [];
    for await (const group of this.#chains.places(head)) places.push(...group);
    const items = own.map(({ space, key }) => ({ space, key }));
    const end = await this.#chains.extend(runId, (now) =>
      now?.seq === head.seq ? mark(undefined, { items }) : "moved",
    );
    if (end === "moved") return undefined;
    if (head.seq > this.#tail.view.indexed) await this.#checkpoint();
    await inGroups(places, (seq) => this.#delete(seq));
    for (let note = await log.last(names.belongings(runId)); note && note.seq < end.link.seq;) {
      await this.#dropBelonging(JSON.parse(note.data.toString()));
      // Nothing is folded from a note, so its hole misleads nobody.
      await log.delete(note.seq);
      note = await log.last(names.belongings(runId));
    }
    return end.link;
  }

  /** Deletes an old message, unless something still needs it. */
  async #clear({ seq, link, belonging, seqs }: Old, head: Head | undefined, { survivors }: Pass): Promise<void> {
    if (survivors.has(seq) || seqs?.some((listed) => survivors.has(listed))) return;
    if (belonging !== undefined) {
      if (head?.run !== undefined) return;
      await this.#dropBelonging(belonging);
    }
    if (link?.runId === CLUSTER && head?.seq === seq) return;
    await this.#delete(seq);
  }

  async #delete(seq: number): Promise<void> {
    if (seq <= this.#tail.view.indexed) await this.#sources.log.delete(seq);
  }

  async #dropBelonging({ runId, subject, parts }: Belonging): Promise<void> {
    const { values } = this.#sources;
    await values.dropParts(parts);
    if (subject !== undefined) await values.delete(subject, (label) => label.runId === runId);
  }
}

/** A message of any kind, as far as pruning cares. */
interface Old {
  seq: number;
  at: number;
  runId?: string | undefined;
  link?: Link | undefined;
  belonging?: Belonging;
  seqs?: number[];
}
