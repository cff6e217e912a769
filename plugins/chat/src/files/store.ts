// A file that is sent is copied into storage, so any kernel can serve it, and it lasts as long as its run.
import { posix } from "node:path";
import type { CallIdentity, PluginContext } from "@postern/kernel";
import type { SentFile } from "@postern/protocol/chat";
import { lookup } from "mrmime";
import { ChatError } from "../errors.ts";
import { digest } from "../keys.ts";
import type { ChatFile } from "../types.ts";

/** In base64, a part fits in one NATS message. */
const PART_BYTES = 256 * 1024;

export interface StoredFile {
  file: SentFile;
  userId: string;
  parts: number;
}

export class FileStore {
  readonly #storage: PluginContext["storage"];

  constructor(storage: PluginContext["storage"]) {
    this.#storage = storage;
  }

  /** A call that runs again after a crash replaces its own file. */
  async save({ callId, runId, principal }: CallIdentity, path: string, bytes: Buffer): Promise<SentFile> {
    const fileId = digest(callId);
    const parts = Math.max(Math.ceil(bytes.length / PART_BYTES), 1);
    for (let part = 0; part < parts; part++) {
      const data = bytes.toString("base64", part * PART_BYTES, (part + 1) * PART_BYTES);
      await this.#storage.set(keyOf(fileId, part), data, { runId });
    }
    const mimeType = lookup(posix.extname(path)) ?? "application/octet-stream";
    const file = {
      fileId,
      url: `/files/${fileId}`,
      mimeType,
      fileName: posix.basename(path),
      size: bytes.length,
      path,
    };
    await this.#storage.set(keyOf(fileId, "about"), { file, userId: principal, parts } satisfies StoredFile, { runId });
    return file;
  }

  /** With a `userId`, only a file that was sent to that user. */
  async find(fileId: string, userId?: string): Promise<StoredFile | undefined> {
    const stored = (await this.#storage.get(keyOf(fileId, "about"))) as StoredFile | undefined;
    return userId === undefined || stored?.userId === userId ? stored : undefined;
  }

  /** In base64. */
  async part({ file }: StoredFile, part: number): Promise<string> {
    const data = await this.#storage.get(keyOf(file.fileId, part));
    if (data === undefined) throw new ChatError("not_found", `The file has no part ${part}.`);
    return data as string;
  }

  open(stored: StoredFile): ChatFile {
    return { ...stored.file, content: this.#content(stored) };
  }

  async *#content(stored: StoredFile): AsyncGenerator<Uint8Array> {
    for (let part = 0; part < stored.parts; part++) yield Buffer.from(await this.part(stored, part), "base64");
  }
}

function keyOf(fileId: string, part: number | "about"): string {
  return `file/${digest(fileId)}/${part}`;
}
