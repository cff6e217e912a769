import { lstat } from "node:fs/promises";
import { type PluginContext, type Static, Type } from "@postern/kernel";
import { pathError, refusal } from "../errors.ts";
import type { Settings } from "../options.ts";
import type { Place } from "../paths/confinement.ts";
import type { Roots } from "../paths/roots.ts";
import { closed, pathSchema } from "../paths/schemas.ts";
import { byteChunks, requireFile, textChunks } from "./contents.ts";
import { takeLines } from "./line-range.ts";

const Input = Type.Object(
  {
    path: pathSchema("From the workspace's root."),
    startLine: Type.Optional(Type.Integer({ minimum: 1, description: "From 1." })),
    endLine: Type.Optional(Type.Integer({ minimum: 1, description: "Inclusive." })),
    encoding: Type.Optional(
      Type.String({
        maxLength: 40,
        description: '"utf-8" by default; another, such as "utf-16le"; or "base64" for bytes.',
      }),
    ),
  },
  closed,
);

const Output = Type.Object({
  path: Type.String(),
  content: Type.String({ description: "Line ends are as in the file." }),
  size: Type.Integer({ description: "Of the whole file, in bytes." }),
  nextLine: Type.Optional(Type.Integer({ description: "Present if a range stopped before the end of the file." })),
});

export function registerRead(ctx: PluginContext, roots: Roots, { maxReadBytes }: Settings): void {
  ctx.tool({
    name: "file_read",
    description: `Read a file, or a range of its lines. One call returns at most ${maxReadBytes} bytes.`,
    input: Input,
    output: Output,
    effect: "read",
    dependsOn: roots.rootOf,
    execute: (input, call) =>
      roots.at(call, input.path, "read", (file) => read(file, input, maxReadBytes, call.signal)),
  });
}

async function read(
  file: Place,
  input: Static<typeof Input>,
  maxBytes: number,
  signal: AbortSignal,
): Promise<Static<typeof Output>> {
  const { startLine = 1, endLine = Number.POSITIVE_INFINITY, encoding = "utf-8" } = input;
  const ranged = input.startLine !== undefined || input.endLine !== undefined;
  if (endLine < startLine) throw refusal(`endLine ${endLine} is before startLine ${startLine}.`);
  if (ranged && encoding === "base64") throw refusal('A range of lines cannot be read as "base64".');

  // Checked before opening, which has effects of its own on a FIFO or a device.
  const stats = await lstat(file.real);
  requireFile(file, stats);
  const { path } = file;
  const { size } = stats;

  // Only a range is ever cut short: a script that took part of a file for the whole could write it back.
  if (!ranged && size > maxBytes) {
    const hint = encoding === "base64" ? "" : ". Read it in parts: give startLine, and go on from nextLine";
    throw pathError(path, `has ${size} bytes, over the limit of ${maxBytes}${hint}`);
  }
  if (encoding === "base64") {
    return { path, content: Buffer.concat(await Array.fromAsync(byteChunks(file, signal))).toString("base64"), size };
  }
  const chunks = textChunks(file, encoding, signal);
  if (!ranged) return { path, content: (await Array.fromAsync(chunks)).join(""), size };

  const lines = await takeLines(chunks, { startLine, endLine, maxBytes });
  if (lines.nextLine === startLine) throw pathError(path, `has over ${maxBytes} bytes in line ${startLine} alone`);
  return { path, ...lines, size };
}
