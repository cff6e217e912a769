import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describeStray, messageOf } from "@postern/protocol/values";
import { readSource } from "./source.ts";

/** It runs in a child, where its warning that it is experimental goes unseen. */
const STRIP_TYPES = `process.stdout.write(require("module").stripTypeScriptTypes(fs.readFileSync(0, "utf8")))`;

/** Why an import failed and, where it can be told, at which line of the user's files (given as URLs). */
export function explainFailure(error: unknown, userFiles: readonly string[]): string {
  const place =
    placeInStack(error, userFiles) ?? (error instanceof SyntaxError ? findSyntaxError(userFiles) : undefined);
  const lines = [messageOf(error)];
  if (place) lines.push(`  at ${place}`);
  const stray = place && error instanceof SyntaxError && strayAt(place);
  if (stray) lines.push(`On that line, ${stray}.`);
  if (lines[0]?.includes("does not provide an export named")) lines.push("If it is a type, use `import type`.");
  return lines.join("\n");
}

function strayAt(place: string): string | undefined {
  const [, path = "", line] = /^(.*?):(\d+)(:\d+)?$/.exec(place) ?? [];
  const text = readSource(path).split(/\r\n?|\n/)[Number(line) - 1] ?? "";
  // JavaScript takes special spaces for spaces.
  return [...text.replace(/\s/g, "")].map(describeStray).find(Boolean);
}

function placeInStack(error: unknown, userFiles: readonly string[]): string | undefined {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  for (const frame of stack.split("\n")) {
    for (const url of userFiles) {
      const path = fileURLToPath(url);
      const position = frame.replace(url, () => path).split(path)[1];
      const numbers = position?.match(/^(:\d+){1,2}/)?.[0];
      if (numbers) return path + numbers;
    }
  }
  return undefined;
}

/** Node gives the place of a syntax error that V8 found only when it prints the error itself. */
function findSyntaxError(userFiles: readonly string[]): string | undefined {
  for (const url of userFiles.filter((file) => /\.m?[jt]s$/.test(file)).reverse()) {
    const source = readSource(new URL(url));
    const input = url.endsWith("ts") ? node(source, "--eval", STRIP_TYPES).stdout : source;
    const { stderr } = node(input, "--input-type=module", "--check");
    const line = stderr?.match(/^\[stdin\](:\d+)/)?.[1];
    if (line) return fileURLToPath(url) + line;
  }
  return undefined;
}

function node(input: string, ...args: string[]): SpawnSyncReturns<string> {
  return spawnSync(process.execPath, args, { input, encoding: "utf8" });
}
