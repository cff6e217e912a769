// Reads and extends chains. An extension is a compare-and-set on the chain's subject.

import { randomUUID } from "node:crypto";
import { PosternError } from "@postern/protocol";
import { inGroups } from "./concurrency.ts";
import type { Draft, Head, Link } from "./links.ts";
import type { Sources, Tail } from "./tail.ts";

const MAX_BACK = 32;

/** What a link says, besides what follows from its place in the chain. */
export type Content = Omit<Draft, "runId" | "by" | "write" | "at" | "born" | "back">;

/** A link that has been sent, and may be stored although no answer said so. */
export interface Sent {
  link: Link;
  body: Buffer;
  expected: number;
  /** On the monotonic clock, which goes on while a process is stopped. */
  sentAt: number;
}

/** Keeps a link from the moment that it is sent until its fate is known. */
export interface Attempt {
  sent?: Sent | undefined;
}

export class Chains {
  readonly self = randomUUID().replaceAll("-", "").slice(0, 20);
  /** The writes that have no answer yet. */
  readonly sending = new Set<number>();
  readonly #sources: Sources;
  readonly #tail: Tail;
  #writes = 0;

  constructor(sources: Sources, tail: Tail) {
    this.#sources = sources;
    this.#tail = tail;
  }

  /** As of the tail's last sync, or later. */
  async head(runId: string): Promise<Head | undefined> {
    return this.#known(runId) ?? this.#fetchHead(runId);
  }

  /** Undefined if it was pruned, or is no link. */
  async link(seq: number): Promise<Link | undefined> {
    const recent = this.#tail.recent.get(seq);
    const message = recent ? undefined : await this.#sources.log.get(seq);
    return recent ?? (message && this.#sources.links.decode(message));
  }

  /** The `seq`s of a chain's links, newest first, in groups. */
  async *places(head: Head): AsyncGenerator<number[]> {
    yield [head.seq];
    for (let back = head.back; back.length > 0; back = (await this.link(back[0] as number))?.back ?? []) {
      yield back.toReversed();
    }
  }

  /** The last `count` records, oldest first. */
  async records(head: Head, count: number): Promise<Link[]> {
    const records: Link[] = [];
    for await (const places of count > 0 ? this.places(head) : []) {
      while (places.length > 0 && records.length < count) {
        const links = await inGroups(places.splice(0, count - records.length), (seq) => this.link(seq));
        records.push(...links.filter((link): link is Link => link?.eventCount !== undefined));
      }
      if (records.length === count) break;
    }
    if (records.length < count) throw new PosternError("not_found", `Run ${head.runId} was pruned.`);
    return records.reverse();
  }

  /**
   * Adds the link that `decide` makes of the head. It is asked again whenever the head turns out to be another, and
   * its refusal counts only for a head that is up to date. After a throw, the same `attempt` finds out what happened.
   */
  async extend<Refusal extends string>(
    runId: string,
    decide: (head: Head | undefined) => Content | Refusal,
    attempt: Attempt = {},
  ): Promise<Sent | Refusal> {
    for (let head = this.#known(runId), isFresh = false; ; isFresh = true) {
      if (attempt.sent === undefined) {
        const content = decide(head);
        if (typeof content !== "string") attempt.sent = await this.#prepare(runId, head, content);
        else if (isFresh) return content;
      }
      const { sent } = attempt;
      if (sent === undefined) await this.#tail.sync();
      else if (await this.#send(sent).finally(() => this.sending.delete(sent.link.write))) return sent;
      attempt.sent = undefined;
      // A head that is remembered here may have been pruned, so after a conflict the server is asked.
      head = await (sent === undefined ? this.head(runId) : this.#fetchHead(runId));
      // `decide` may consult the view, and the peers that it has heard from.
      if (head !== undefined && head.seq > this.#tail.view.seq) await this.#tail.sync();
    }
  }

  #known(runId: string): Head | undefined {
    return this.#tail.recent.head(runId) ?? this.#tail.view.open.get(runId);
  }

  async #fetchHead(runId: string): Promise<Head | undefined> {
    const { log, names, links } = this.#sources;
    const message = await log.last(names.chain(runId));
    return message && links.decode(message);
  }

  async #prepare(runId: string, head: Head | undefined, content: Content): Promise<Sent> {
    const before = head?.run === undefined ? undefined : head;
    const back = before === undefined ? [] : [...(before.back.length < MAX_BACK ? before.back : []), before.seq];
    const draft = { runId, by: this.self, write: ++this.#writes, at: Date.now(), born: before?.born ?? 0, back };
    const { body, journal } = await this.#sources.links.encode(Object.assign(draft, content));
    const link = Object.assign(draft, { seq: 0, journal }) as Link;
    return { link, body, expected: head?.seq ?? 0, sentAt: performance.now() };
  }

  /** False if another link has its place, so that it can never be stored. */
  async #send({ link, body, expected }: Sent): Promise<boolean> {
    const { log, names, links } = this.#sources;
    const subject = names.chain(link.runId);
    this.sending.add(link.write);
    for (link.seq = await this.#tail.publish(subject, body, expected); link.seq === 0;) {
      await this.#tail.sync();
      const next = await log.next(subject, expected);
      if (next !== undefined) {
        const stored = await links.decode(next);
        if (stored?.by !== link.by || stored.write !== link.write) return false;
        link.seq = next.seq;
      } else {
        // Its place is either pruned or still free: a new leader can refuse before it has caught up.
        if (((await log.last(subject))?.seq ?? 0) < expected) return false;
        link.seq = await this.#tail.publish(subject, body, expected);
      }
    }
    link.born ||= link.seq;
    this.#tail.offer(link);
    return true;
  }
}

/** A link that leaves the run as it is, but for `changes`. */
export function mark(head: Head | undefined, changes: Partial<Content>): Content {
  const { run, position = 0, total = 0, owner, dueAt, finishedAt } = head ?? {};
  return { run, position, total, owner, dueAt, finishedAt, ...changes };
}
