import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentPlugin } from "@postern/agent";
import type { GatewayPlugin } from "@postern/gateway";
import type { Plugin } from "@postern/kernel";
import { escapeLine, messageOf } from "@postern/protocol";
import { note, print } from "../../terminal/print.ts";

/** Says where the gateway is. Output that is not a terminal's may end in a log, so it gets no token while a file can. */
export function announce({ url, tokens, options }: GatewayPlugin, dataDir: string): void {
  const { console: consoleToken, ...surfaces } = tokens;
  const consoleUrl = `${url}/#token=${consoleToken}`;
  print(`Listening on ${url}. Chat surfaces connect to ${url.replace(/^http/, "ws")}/ws.`);
  if (!/^(localhost$|127\.|::1$)/.test(options.host ?? "localhost")) {
    note("warning: Other machines can reach the gateway, and it has no TLS. Put it behind a proxy that has.");
  }
  if (dataDir === ":memory:") {
    for (const [id, token] of Object.entries(surfaces)) print(`The token of the surface "${id}" is ${token}`);
    print(`Open the console at ${consoleUrl}`);
    return;
  }
  const folder = join(dataDir, "gateway");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const tokenFiles = Object.entries(surfaces).map(([id, token]) => writePrivately(folder, `${id}.token`, token));
  const consoleFile = writePrivately(folder, "console.url", consoleUrl);
  writePrivately(folder, "url", url);
  print(`Each surface's token is in a file: ${escapeLine(tokenFiles.join(", "))}`);
  print(
    process.stdout.isTTY
      ? `Open the console at ${consoleUrl}`
      : `Open the console at the link in ${escapeLine(consoleFile)}`,
  );
}

export function mentionMissingModel(plugins: readonly Plugin[]): void {
  try {
    (plugins.find(({ id }) => id === "agent") as Partial<AgentPlugin> | undefined)?.check?.();
  } catch (error) {
    print(`Chat messages will get an error until a model is set up. ${escapeLine(messageOf(error))}`);
  }
}

/** Whoever waits for the file never reads half of it. */
function writePrivately(folder: string, name: string, line: string): string {
  const file = join(folder, name);
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, `${line}\n`, { mode: 0o600 });
  renameSync(draft, file);
  return file;
}
