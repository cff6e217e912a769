import { readFileSync, realpathSync, statfsSync } from "node:fs";
import { findPackageJSON } from "node:module";
import { availableParallelism, cpus, release, tmpdir, totalmem, type } from "node:os";
import type { Settings } from "../harness/bench.ts";

const TMPFS = 0x01021994;
const TANSTACK = "@tanstack/ai-isolate-node";

export interface Environment {
  hardware: string;
  versions: string[];
  /** Why these figures should not be quoted. */
  caveats: string[];
}

const versionAt = (manifest: string): string => JSON.parse(readFileSync(manifest, "utf8")).version;
const manifestOf = (name: string, from: string): string => realpathSync(findPackageJSON(name, from) as string);
const isolatesOf = (manifest: string): string => `isolated-vm ${versionAt(manifestOf("isolated-vm", manifest))}`;

export function describeEnvironment({ peers, quick }: Settings): Environment {
  const postern = realpathSync(new URL("../../../package.json", import.meta.url));
  const versions = [`Node ${process.versions.node}`, `Postern ${versionAt(postern)} on ${isolatesOf(postern)}`];
  if (peers) {
    const tanstack = manifestOf(TANSTACK, import.meta.url);
    versions.push(
      `${TANSTACK} ${versionAt(tanstack)} on ${isolatesOf(tanstack)}`,
      `run ${versionAt(manifestOf("run", import.meta.url))}`,
    );
  }
  const caveats: string[] = [];
  if (quick) caveats.push("A quick run has too few rounds to quote.");
  if (statfsSync(tmpdir()).type === TMPFS) caveats.push("SQLite was on tmpfs. Set TMPDIR to a folder on disk.");
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model.trim() ?? "an unknown processor"}`;
  const hardware = `${processor}, ${Math.round(totalmem() / 2 ** 30)} GB, ${type()} ${release()} ${process.arch}`;
  return { hardware, versions, caveats };
}
