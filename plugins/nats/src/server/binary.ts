import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAME = process.platform === "win32" ? "nats-server.exe" : "nats-server";

/** The program that POSTERN_NATS_SERVER names, else the one on PATH, else Debian's, which is on no user's PATH. */
export function findNatsServer(): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(Boolean), "/usr/sbin"];
  return process.env.POSTERN_NATS_SERVER || folders.map((folder) => join(folder, NAME)).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
