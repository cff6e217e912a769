// The token is kept by origin and sent in a header. A cookie would also go to every other port of this host.
import { signal } from "@preact/signals";

const KEY = "postern.token";

export const token = signal(localStorage.getItem(KEY) ?? undefined);
export const tokenRefused = signal(false);

export function signIn(given: string): void {
  // Anything else could not be sent in a header, and is no token of the gateway's.
  if (!/^[\w.~-]+$/.test(given)) {
    signOut({ refused: true });
    return;
  }
  localStorage.setItem(KEY, given);
  tokenRefused.value = false;
  token.value = given;
}

export function signOut({ refused }: { refused: boolean }): void {
  localStorage.removeItem(KEY);
  tokenRefused.value = refused;
  token.value = undefined;
}

/** Takes the token out of a link such as `/#token=…`, so that it stays out of the address bar. */
export function takeTokenFromLink(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given === null) return;
  history.replaceState(null, "", location.pathname);
  signIn(given);
}
