import { close, constants, fstat, open, read, type Stats } from "node:fs";
import { promisify } from "node:util";
import { codeOf } from "@postern/protocol/values";
import { pathError, refusal } from "../errors.ts";
import type { Place } from "../paths/confinement.ts";

/** Bounds both the memory of a read and the time for which one step of it holds the event loop. */
const CHUNK_BYTES = 128 * 1024;
/** If the file was swapped for a link or a FIFO since it was checked, opening neither follows nor blocks. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK | constants.O_NOCTTY;

// A search opens thousands of files, and plain descriptors cost less than `FileHandle`s.
const openFile = promisify(open);
const statFile = promisify(fstat);
const readFile = promisify(read);
const closeFile = promisify(close);

export function requireFile({ path }: Place, stats: Stats): void {
  if (stats.isDirectory()) throw pathError(path, "is a folder");
  if (!stats.isFile()) throw pathError(path, "is not a regular file");
}

export async function* byteChunks(file: Place, signal: AbortSignal): AsyncGenerator<Buffer> {
  const descriptor = await openFile(file.real, FLAGS);
  try {
    const stats = await statFile(descriptor);
    requireFile(file, stats);
    // Only up to the size at opening, so that a file that keeps growing still has an end.
    for (let left = stats.size; left > 0;) {
      signal.throwIfAborted();
      const buffer = Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES));
      const { bytesRead } = await readFile(descriptor, buffer, 0, buffer.length, null);
      if (bytesRead === 0) return;
      left -= bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await closeFile(descriptor);
  }
}

/** Drops a byte-order mark and keeps line ends. Throws on a NUL, or on bytes that are not in the encoding. */
export async function* textChunks(file: Place, encoding: string, signal: AbortSignal): AsyncGenerator<string> {
  const decoder = decoderFor(encoding);
  const notText = () =>
    pathError(
      file.path,
      `is not ${decoder.encoding} text. Give its encoding, such as "utf-16le" or "windows-1252", or "base64" for bytes`,
    );
  try {
    for await (const bytes of byteChunks(file, signal)) {
      const text = decoder.decode(bytes, { stream: true });
      if (text.includes("\0")) throw notText();
      yield text;
    }
    decoder.decode();
  } catch (error) {
    throw codeOf(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? notText() : error;
  }
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw refusal(`Unknown encoding ${JSON.stringify(encoding)}. Try "utf-8", "utf-16le", "windows-1252" or "base64".`);
  }
}
