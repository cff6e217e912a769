import type { ConfigFlags } from "../config/load.ts";
import { escapeLine } from "./escape.ts";

export function shellQuote(word: string): string {
  return escapeLine(/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
}

/** How this process was started, which is what works again. A launcher says so in POSTERN_COMMAND. */
function launcher(): string {
  return process.env.POSTERN_COMMAND || (process.env.npm_command === "exec" ? "npx postern" : "postern");
}

/** A command to paste into a shell, which reaches the same config and data folder as this one. */
export function commandLine({ config, dataDir }: ConfigFlags, ...words: string[]): string {
  if (config !== undefined) words.push("--config", config);
  if (dataDir !== undefined) words.push("--data-dir", dataDir);
  return [launcher(), ...words.map(shellQuote)].join(" ");
}
