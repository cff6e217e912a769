import { closeSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, toJson } from "@postern/protocol";
import { toJunit } from "./junit.ts";
import { toMarkdown } from "./markdown.ts";
import type { Report } from "./types.ts";

const FORMATS: Record<string, (report: Report) => string> = {
  "report.md": toMarkdown,
  "report.json": (report) => `${toJson(report, 2)}\n`,
  "junit.xml": toJunit,
};

/** A new file that only its owner can read. An old one would keep its mode, and a link would be followed. */
export function openPrivate(file: string): number {
  rmSync(file, { force: true });
  return openSync(file, "wx", 0o600);
}

/** So that a run which is killed does not leave an earlier run's pass in its place. */
export function removeReports(folder: string): void {
  for (const name of Object.keys(FORMATS)) {
    try {
      rmSync(join(folder, name), { force: true });
    } catch {
      // Writing it fails in the same way, and reports that.
    }
  }
}

/** One that cannot be written does not stop the others. */
export function writeReports(report: Report, folder: string): { written: string[]; failures: string[] } {
  const written: string[] = [];
  const failures: string[] = [];
  for (const [name, render] of Object.entries(FORMATS)) {
    const file = join(folder, name);
    try {
      const descriptor = openPrivate(file);
      try {
        writeFileSync(descriptor, render(report));
      } finally {
        closeSync(descriptor);
      }
      written.push(file);
    } catch (error) {
      failures.push(`Cannot write ${file}: ${messageOf(error)}`);
    }
  }
  return { written, failures };
}
