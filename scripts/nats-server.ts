// Obtains the nats-server that tests run against, and prints its path. It needs no root.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { findNatsServer } from "../plugins/nats/src/server/binary.ts";

const TOOLCHAIN = join(import.meta.dirname, "..", ".toolchain");
const FETCHED = join(TOOLCHAIN, "nats-server");

export function obtainNatsServer(): string {
  const found = findNatsServer();
  if (found !== undefined) return found;
  if (!existsSync(FETCHED)) fetchPackage();
  return FETCHED;
}

function fetchPackage(): void {
  mkdirSync(TOOLCHAIN, { recursive: true });
  const cwd = mkdtempSync(join(TOOLCHAIN, "apt-"));
  const run = (program: string, ...args: string[]): unknown => execFileSync(program, args, { cwd, stdio: "pipe" });
  console.error("Fetching nats-server into .toolchain");
  try {
    try {
      run("apt-get", "download", "nats-server");
    } catch {
      // The system's package lists are empty or stale, and only root can update those.
      mkdirSync(join(cwd, "lists", "partial"), { recursive: true });
      const ownLists = ["-o", `Dir::State::Lists=${join(cwd, "lists")}`, "-o", `Dir::Cache=${cwd}`];
      try {
        run("apt-get", ...ownLists, "update");
      } catch {
        // One source that is out of reach fails the update, and the others' lists are there all the same.
      }
      run("apt-get", ...ownLists, "download", "nats-server");
    }
    run("dpkg", "-x", ...globSync("nats-server*.deb", { cwd }), "files");
    renameSync(join(cwd, ...globSync("files/usr/*bin/nats-server", { cwd })), FETCHED);
  } catch (cause) {
    const advice = "Put nats-server 2.9.10 or later on PATH, or set POSTERN_NATS_SERVER to its path.";
    throw new Error(`The tests need a NATS server, and apt could not fetch one. ${advice}`, { cause });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

if (import.meta.main) console.log(obtainNatsServer());
