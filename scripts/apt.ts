// Debian's packages, unpacked into a folder of the checkout. It needs no root.
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";

export const TOOLCHAIN = join(import.meta.dirname, "..", ".toolchain");

/** Unpacks the packages, and those that they need and the system lacks. The files are gone once `keep` returns. */
export function unpackPackages(names: string[], keep: (root: string) => void): void {
  mkdirSync(TOOLCHAIN, { recursive: true });
  const cwd = mkdtempSync(join(TOOLCHAIN, "apt-"));
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { cwd, stdio: "pipe" });
  const ownCache = ["-o", `Dir::Cache=${cwd}`, "-o", `Dir::Cache::Archives=${cwd}`, "-o", "Debug::NoLocking=true"];
  const download = ["install", "--download-only", "--reinstall", "--no-install-recommends", "--yes", ...names];
  try {
    for (const folder of ["partial", "lists/partial"]) mkdirSync(join(cwd, folder), { recursive: true });
    try {
      run("apt-get", ...ownCache, ...download);
    } catch {
      // The system's package lists are empty or stale, and only root can update those.
      const ownLists = [...ownCache, "-o", `Dir::State::Lists=${join(cwd, "lists")}`];
      try {
        run("apt-get", ...ownLists, "update");
      } catch {
        // One source that is out of reach fails the update, and the others' lists are there all the same.
      }
      run("apt-get", ...ownLists, ...download);
    }
    for (const file of globSync("*.deb", { cwd })) run("dpkg", "-x", file, "files");
    keep(join(cwd, "files"));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
