// The store's two streams and their subjects. Only the kernel role reaches any of them.
import { hash } from "node:crypto";
import { encodeToken, type Subjects } from "@postern/protocol/bus";

/** The id of the chain that belongs to no run. Its lease is the duty: checkpoints, pruning and publishing events. */
export const CLUSTER = "";

/** Owns a run while it is being copied from a data folder. It is never taken for dead. */
export const MOVER = "mover";

const MAX_KEY_DEPTH = 8;
const MAX_NAME_LENGTH = 64;

export class Names {
  /** Every commit, in one order. Each kernel follows it. */
  readonly log: string;
  /** The latest value on each subject: bulk items, blobs, the checkpoint, and the parts of whatever is large. */
  readonly data: string;
  readonly logRoot: string;
  readonly dataRoot: string;
  /** Where the server repeats what the log has stored. */
  readonly echoRoot: string;
  readonly #root: string;

  constructor({ prefix, eventStream }: Subjects) {
    this.log = eventStream.replace(/EVENTS$/, "LOG");
    this.data = eventStream.replace(/EVENTS$/, "DATA");
    this.#root = `${prefix}.store`;
    this.logRoot = `${this.#root}.log`;
    this.dataRoot = `${this.#root}.data`;
    this.echoRoot = `${this.#root}.echo`;
  }

  chain(runId: string): string {
    return `${this.logRoot}.chain.${name(runId)}`;
  }

  /** Notes of the values that go when the run does. */
  belongings(runId: string): string {
    return `${this.logRoot}.belongs.${name(runId)}`;
  }

  /** The index of a session's records, or else of every run's first. */
  index(sessionId?: string): string {
    return `${this.logRoot}.index.${sessionId === undefined ? "runs" : `session.${name(sessionId)}`}`;
  }

  /** Which of the three above a subject in the log is. */
  kindOf(subject: string): string | undefined {
    return subject.startsWith(this.logRoot) ? subject.slice(this.logRoot.length + 1).split(".", 1)[0] : undefined;
  }

  item(space: string, key: string): string {
    return `${this.#folder(space, key)}.${digest(key)}`;
  }

  /** Matches every item whose key has the prefix, and any others in the prefix's last folder. */
  items(space: string, prefix: string): string {
    return `${this.#folder(space, prefix)}.>`;
  }

  blob(digest?: string): string {
    return `${this.dataRoot}.blob.${digest === undefined ? "*" : name(digest)}`;
  }

  part(id: string, n: number): string {
    return `${this.dataRoot}.part.${id}.${n}`;
  }

  own(what: "checkpoint" | "published"): string {
    return `${this.dataRoot}.${what}`;
  }

  ping(kernelId: string): string {
    return `${this.#root}.ping.${kernelId}`;
  }

  #folder(space: string, key: string): string {
    const folders = key.split(/[/:]/).slice(0, -1).slice(0, MAX_KEY_DEPTH);
    return [`${this.dataRoot}.item`, ...[space, ...folders].map(name)].join(".");
  }
}

function name(text: string): string {
  const token = encodeToken(text) || "=";
  return token.length > MAX_NAME_LENGTH ? `~${digest(text)}` : token;
}

function digest(text: string): string {
  return hash("sha256", text, "base64url").slice(0, 27);
}
