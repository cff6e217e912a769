import { shellQuote } from "@postern/protocol";
import type { BusFlags } from "../bus.ts";

/** How this process was started, which is what works again. A launcher says so in POSTERN_COMMAND. */
function launcher(): string {
  return process.env.POSTERN_COMMAND || (process.env.npm_command === "exec" ? "npx postern" : "postern");
}

/** A command to paste into a shell, which reaches the same config, data folder and bus. It holds no password. */
export function commandLine(flags: BusFlags, ...words: string[]): string {
  const { config, dataDir, nats, natsPrefix, natsCreds } = flags;
  if (config !== undefined) words.push("--config", config);
  if (dataDir !== undefined) words.push("--data-dir", dataDir);
  if (nats !== undefined) words.push("--nats", nats.replace(/(^|,|\/\/)[^,/]*@/g, "$1"));
  if (natsPrefix !== undefined) words.push("--nats-prefix", natsPrefix);
  if (natsCreds !== undefined) words.push("--nats-creds", natsCreds);
  return [launcher(), ...words.map(shellQuote)].join(" ");
}
