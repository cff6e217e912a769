// A local server's folder holds `<role>.url` for each role: the server's address with that role's credentials.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BusUser, ROLES, type Role } from "./permissions.ts";

export const HOST = "127.0.0.1";

/** Undefined if no local server has been started in the folder. */
export function localUrl(folder: string, role: Role): string | undefined {
  const file = join(folder, `${role}.url`);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

/** A role keeps its password for as long as its file is there. */
export function localUsers(folder: string): BusUser[] {
  return ROLES.map((role) => ({
    role,
    user: role,
    password: URL.parse(localUrl(folder, role) ?? "")?.password || randomBytes(24).toString("hex"),
  }));
}

export function writeLogins(folder: string, users: BusUser[], port: number): Record<Role, string> {
  const entries = users.map(({ role, user, password }) => [role, `nats://${user}:${password}@${HOST}:${port}`]);
  for (const [role, url] of entries) writeFileSync(join(folder, `${role}.url`), `${url}\n`, { mode: 0o600 });
  return Object.fromEntries(entries);
}
