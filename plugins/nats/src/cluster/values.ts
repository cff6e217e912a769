// The data stream: one value a subject, replaced by compare-and-set. Text that is too large for a message lies in parts.

import { randomUUID } from "node:crypto";
import { PosternError } from "@postern/protocol";
import { inGroups } from "./concurrency.ts";
import type { Names } from "./names.ts";
import type { Message, Stream } from "./stream.ts";

/** Names the parts of a large text. */
export interface Parts {
  id: string;
  count: number;
}

/** What a value says of itself, on the line before its text. */
export interface Label {
  key?: string | undefined;
  runId?: string | undefined;
  at?: number | undefined;
}

export interface Value extends Label {
  seq: number;
  text: string;
}

type Stored = Value & { write: string; parts?: Parts | undefined };

interface Prepared {
  /** Tells a write whose acknowledgement was lost that it has been stored. */
  write: string;
  body: string;
  parts?: Parts;
}

export class Values {
  readonly #stream: Stream;
  readonly #names: Names;
  /** The most bytes in a message. */
  readonly limit: number;

  constructor(stream: Stream, names: Names, limit: number) {
    this.#stream = stream;
    this.#names = names;
    this.limit = limit;
  }

  async get(subject: string): Promise<Value | undefined> {
    await this.#stream.settle();
    return this.#whole(subject);
  }

  /** Oldest first. */
  async list(filter: string): Promise<Value[]> {
    await this.#stream.settle();
    const values = await inGroups(await this.#stream.subjects(filter), (subject) => this.#whole(subject));
    return values.filter((value) => !!value).sort((a, b) => a.seq - b.seq);
  }

  /** Whether there was a value before. */
  async put(subject: string, text: string, label: Label = {}): Promise<boolean> {
    const prepared = await this.#prepare(text, label);
    for (;;) {
      // A stale read only makes the write fail, and is then made again.
      const standing = await this.#read(subject);
      if (await this.#swap(subject, standing, prepared)) return standing !== undefined;
    }
  }

  /** Gives a function that stores a text and says true, unless the value has changed since this call. */
  async replacer(subject: string): Promise<(text: string) => Promise<boolean>> {
    const standing = await this.#read(subject);
    return async (text) => {
      const prepared = await this.#prepare(text, {});
      const stored = await this.#swap(subject, standing, prepared);
      if (!stored) await this.dropParts(prepared.parts);
      return stored;
    };
  }

  /** Gives the text that stands. */
  async add(subject: string, text: string, label: Label): Promise<string> {
    const { write, body, parts } = await this.#prepare(text, label);
    for (;;) {
      if (!(await this.#read(subject)) && (await this.#stream.publish(subject, body, 0)) > 0) return text;
      await this.#stream.settle();
      const standing = await this.#whole(subject);
      if (standing === undefined) continue;
      if (standing.write !== write) await this.dropParts(parts);
      return standing.text;
    }
  }

  /** Whether it was this call that removed a value. With `only`, it leaves any other. */
  async delete(subject: string, only: (label: Label) => boolean = () => true): Promise<boolean> {
    for (;;) {
      await this.#stream.settle();
      const standing = await this.#read(subject);
      if (standing === undefined || !only(standing)) return false;
      const deleted = await this.#stream.delete(standing.seq);
      await this.dropParts(standing.parts);
      if (deleted) return true;
    }
  }

  subjects(filter: string): Promise<string[]> {
    return this.#stream.subjects(filter);
  }

  partsFor(bytes: Buffer): Parts {
    return { id: randomUUID(), count: Math.ceil(bytes.length / this.limit) };
  }

  async storeParts({ id, count }: Parts, bytes: Buffer): Promise<void> {
    for (let n = 0; n < count; n++) {
      await this.#stream.publish(this.#names.part(id, n), bytes.subarray(n * this.limit, (n + 1) * this.limit));
    }
  }

  /** Undefined if they have been dropped. */
  async readParts({ id, count }: Parts): Promise<string | undefined> {
    const pieces: Buffer[] = [];
    await this.#stream.settle();
    while (pieces.length < count) {
      const piece = await this.#stream.last(this.#names.part(id, pieces.length));
      if (piece === undefined) return undefined;
      pieces.push(piece.data);
    }
    return Buffer.concat(pieces).toString();
  }

  async dropParts(parts: Parts | undefined): Promise<void> {
    for (let n = 0; parts !== undefined && n < parts.count; n++) {
      const piece = await this.#stream.last(this.#names.part(parts.id, n));
      if (piece !== undefined) await this.#stream.delete(piece.seq);
    }
  }

  async #swap(subject: string, standing: Stored | undefined, { write, body }: Prepared): Promise<boolean> {
    if ((await this.#stream.publish(subject, body, standing?.seq ?? 0)) === 0) {
      await this.#stream.settle();
      if ((await this.#read(subject))?.write !== write) return false;
    }
    await this.dropParts(standing?.parts);
    return true;
  }

  async #prepare(text: string, label: Label): Promise<Prepared> {
    const write = randomUUID();
    const body = `${JSON.stringify({ ...label, write })}\n${text}`;
    if (Buffer.byteLength(body) <= this.limit) return { write, body };
    const bytes = Buffer.from(body);
    const parts = this.partsFor(bytes);
    await this.storeParts(parts, bytes);
    return { write, parts, body: `${JSON.stringify({ ...label, key: undefined, write, parts })}\n` };
  }

  async #read(subject: string): Promise<Stored | undefined> {
    const message = await this.#stream.last(subject);
    return message && parse(message.data.toString(), message);
  }

  async #whole(subject: string): Promise<Stored | undefined> {
    for (let missed = 0; ;) {
      const value = await this.#read(subject);
      if (value?.parts === undefined) return value;
      const body = await this.readParts(value.parts);
      if (body !== undefined) return parse(body, value);
      // Parts go when their value is replaced, so the next read finds another.
      if (missed === value.seq) throw new PosternError("storage_error", `Parts of ${subject} are lost.`);
      missed = value.seq;
    }
  }
}

function parse(body: string, { seq }: Pick<Message, "seq">): Stored {
  const end = body.indexOf("\n");
  return { ...JSON.parse(body.slice(0, end)), seq, text: body.slice(end + 1) };
}
