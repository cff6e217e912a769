import { constants, type Stats } from "node:fs";
import { access, lstat, mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type PluginContext, Type } from "@postern/kernel";
import { codeOf } from "@postern/protocol/values";
import { pathError, refusal } from "../errors.ts";
import type { Place } from "../paths/confinement.ts";
import type { Roots } from "../paths/roots.ts";
import { closed, pathSchema } from "../paths/schemas.ts";
import { requireFile } from "./contents.ts";

export function registerWrite(ctx: PluginContext, roots: Roots): void {
  ctx.tool({
    name: "file_write",
    description: "Create a file or replace all of it. Missing folders are made.",
    input: Type.Object(
      {
        path: pathSchema("From the workspace's root."),
        content: Type.String({ description: 'Text. Bytes need the encoding "base64".' }),
        encoding: Type.Optional(Type.Enum(["utf-8", "utf8", "base64"], { description: '"utf-8" by default.' })),
      },
      closed,
    ),
    output: Type.Object({
      path: Type.String(),
      size: Type.Integer({ description: "In bytes." }),
      created: Type.Boolean({ description: "False if a file was replaced." }),
    }),
    effect: "write",
    idempotent: true,
    summarize: ({ path, content, encoding }) =>
      `Write ${Buffer.byteLength(content, encoding)} bytes to ${JSON.stringify(path)}`,
    dependsOn: roots.rootOf,
    check: ({ path, content, encoding }, call) =>
      roots.at(call, path, "write", async (file) => {
        if (encoding === "base64") fromBase64(content);
        await replaceable(file);
        if (path.endsWith("/")) throw pathError(path, "names a folder. Give a file's path");
      }),
    execute: ({ path, content, encoding }, call) =>
      roots.at(call, path, "write", async (file) => {
        const bytes = encoding === "base64" ? fromBase64(content) : Buffer.from(content);
        const previous = await replaceable(file);
        await replace(file.real, bytes, previous, call.signal);
        return { path: file.path, size: bytes.length, created: previous === undefined };
      }),
  });
}

function fromBase64(content: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(content);
  } catch {
    throw refusal("content is not valid base64.");
  }
}

/** The file that is there now, if any. Throws if it should not be replaced. */
async function replaceable(file: Place): Promise<Stats | undefined> {
  try {
    const stats = await lstat(file.real);
    requireFile(file, stats);
    // A rename would replace a read-only file without complaint.
    await access(file.real, constants.W_OK);
    return stats;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Readers, and the disk after a crash, have the old content or the new, never a part. */
async function replace(
  path: string,
  bytes: Uint8Array,
  previous: Stats | undefined,
  signal: AbortSignal,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.postern-${crypto.randomUUID()}.tmp`);
  const handle = await open(temporary, "wx", previous ? 0o600 : 0o666);
  try {
    try {
      await handle.writeFile(bytes);
      if (previous) {
        // Only a privileged process may give a file away.
        await handle.chown(previous.uid, previous.gid).catch(() => undefined);
        await handle.chmod(previous.mode & 0o777);
      }
      await handle.sync();
    } finally {
      await handle.close();
    }
    signal.throwIfAborted();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
