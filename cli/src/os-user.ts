import { userInfo } from "node:os";

/** Who is recorded as having decided. */
export function osUser(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in the password file.
    return `uid ${process.getuid?.()}`;
  }
}
