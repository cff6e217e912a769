import { closeSync, writeFileSync } from "node:fs";
import { escapeText, messageOf } from "@postern/protocol";
import { redact, spellingsOf } from "@postern/protocol/redaction";
import { openPrivate } from "../reports/files.ts";
import type { Report } from "../reports/types.ts";

/** Anything shorter, such as a user's name or a port, would blot out ordinary text. */
const MIN_SECRET_LENGTH = 6;

/** All that a run says: to its caller, to the log file and to the timeline, without the secrets. */
export class Output {
  readonly file: string;
  readonly timeline: Report["timeline"] = [];
  readonly notes: string[] = [];
  /** Why the file is incomplete. */
  failure: string | undefined;
  readonly #onLine: ((line: string) => void) | undefined;
  readonly #secrets: string[] = [];
  #spellings: string[] = [];
  #descriptor: number | undefined;

  constructor(file: string, onLine: ((line: string) => void) | undefined) {
    this.file = file;
    this.#onLine = onLine;
    this.#attempt(() => {
      this.#descriptor = openPrivate(file);
    });
  }

  conceal(secret: string): void {
    // A key's lines reach the log one at a time.
    this.#secrets.push(...secret.split(/\r?\n/).filter((line) => line.length >= MIN_SECRET_LENGTH));
    this.#spellings = spellingsOf(this.#secrets);
  }

  /** A copy of the value with no secret in any of its strings. */
  redacted<T>(value: T): T {
    return JSON.parse(JSON.stringify(value), (_key: string, field: unknown): unknown =>
      typeof field === "string" ? redact(field, this.#spellings) : field,
    );
  }

  /** To the caller and the file. */
  say(text: string): void {
    this.trace(text);
    this.#onLine?.(this.#clean(text));
  }

  /** To the timeline alone. */
  mark(text: string): void {
    this.timeline.push({ at: new Date().toISOString(), text });
  }

  /** To the file alone. */
  trace(text: string): void {
    const descriptor = this.#descriptor;
    if (descriptor === undefined || this.failure !== undefined) return;
    this.#attempt(() => writeFileSync(descriptor, `${this.#clean(text)}\n`));
  }

  close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) this.#attempt(() => closeSync(descriptor));
  }

  #clean(text: string): string {
    return escapeText(redact(text, this.#spellings));
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.failure ??= `Cannot write ${this.file}: ${messageOf(error)}`;
    }
  }
}
