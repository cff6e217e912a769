import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { escapeLine, shellQuote } from "@postern/protocol";
import { configPaths } from "../config/load.ts";
import { EXIT, UsageError } from "../exit.ts";
import { commandLine } from "../terminal/command-line.ts";
import { print } from "../terminal/print.ts";
import { TEMPLATES } from "./templates.ts";

/** Writes all of the files or none, since each needs the others. */
export async function init(_flags: unknown, folder = "."): Promise<number> {
  const files = Object.entries(TEMPLATES).map(([name, text]) => ({ path: join(folder, name), text }));
  const wanted = new Set([...configPaths(folder), ...files.map(({ path }) => path)]);
  const taken = [...wanted].filter((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken.length > 0) {
    const elsewhere = commandLine({}, "init", "example");
    throw new UsageError(`Nothing was written, to keep ${taken.join(", ")}. Use a new folder: ${elsewhere}`);
  }
  for (const { path } of files) mkdirSync(dirname(path), { recursive: true });
  for (const { path, text } of files) {
    writeFileSync(path, text, { flag: "wx" });
    print(`Wrote ${escapeLine(path)}`);
  }
  print("\nRun a script that reads:");
  if (folder !== ".") print(`  cd ${shellQuote(folder)}`);
  print(`  ${commandLine({}, "run", "scripts/orders.ts")}`);
  print(`Then one that writes, and so asks first:\n  ${commandLine({}, "run", "scripts/refund.ts")}`);
  print(`See the tools as a model does:\n  ${commandLine({}, "tools", "--types")}`);
  return EXIT.ok;
}
