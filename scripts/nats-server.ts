// Obtains the nats-server that tests run against, and prints its path. It needs no root.
import { existsSync, globSync, renameSync } from "node:fs";
import { join } from "node:path";
import { findNatsServer } from "../plugins/nats/src/server/binary.ts";
import { TOOLCHAIN, unpackPackages } from "./apt.ts";

const FETCHED = join(TOOLCHAIN, "nats-server");

export function obtainNatsServer(): string {
  const found = findNatsServer();
  if (found !== undefined) return found;
  if (!existsSync(FETCHED)) fetchPackage();
  return FETCHED;
}

function fetchPackage(): void {
  console.error("Fetching nats-server into .toolchain");
  try {
    unpackPackages(["nats-server"], (cwd) =>
      renameSync(join(cwd, ...globSync("usr/*bin/nats-server", { cwd })), FETCHED),
    );
  } catch (cause) {
    const advice = "Put nats-server 2.9.10 or later on PATH, or set POSTERN_NATS_SERVER to its path.";
    throw new Error(`The tests need a NATS server, and apt could not fetch one. ${advice}`, { cause });
  }
}

if (import.meta.main) console.log(obtainNatsServer());
