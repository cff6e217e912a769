import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describeStray, messageOf } from "@postern/protocol/values";
import { readSource } from "./source.ts";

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

/** Node gives the place of a JavaScript module's syntax error only when it prints the error itself. */
function findSyntaxError(userFiles: readonly string[]): string | undefined {
  const url = userFiles.findLast((file) => /\.m?js$/.test(file));
  if (!url) return undefined;
  const input = readSource(new URL(url));
  const { stderr } = spawnSync(process.execPath, ["--input-type=module", "--check"], { input, encoding: "utf8" });
  const line = stderr?.match(/^\[stdin\](:\d+)/)?.[1];
  return line && fileURLToPath(url) + line;
}
