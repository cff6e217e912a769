import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TokenEntry } from "@postern/mcp-server";
import { escapeLine, messageOf } from "@postern/protocol";
import { parseJsonConfig } from "../../config/json.ts";
import { decodeText } from "../../decode.ts";
import { UsageError } from "../../exit.ts";
import { note } from "../../terminal/print.ts";

/** The named file, or else the data folder's, which is made with one token if it is missing. */
export function tokensFile(named: string | undefined, dataDir: string): string {
  if (named !== undefined) return named;
  if (dataDir === ":memory:") throw new UsageError('":memory:" has no folder to keep a token in. Give --tokens.');
  const file = join(dataDir, "mcp-tokens.json");
  if (!existsSync(file)) {
    const tokens: TokenEntry[] = [{ token: randomBytes(32).toString("base64url"), principal: "local" }];
    writeFileSync(file, `${JSON.stringify(tokens, null, 2)}\n`, { mode: 0o600, flag: "wx" });
  }
  return file;
}

/** The server checks the entries. */
export function readTokens(file: string): TokenEntry[] {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (cause) {
    throw new UsageError(`Cannot read the tokens: ${messageOf(cause)}`, { cause });
  }
  if (process.platform !== "win32" && statSync(file).mode & 0o077) {
    note(`warning: Other users can reach ${escapeLine(file)}. Make it private, with chmod 600.`);
  }
  const tokens = parseJsonConfig(decodeText(bytes, file), file);
  if (Array.isArray(tokens) && tokens.length > 0) return tokens;
  throw new UsageError(`${file} must hold a list, such as [{ "token": "<random>", "principal": "ann" }].`);
}
