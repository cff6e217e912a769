// A thread that works through many scripts in one turn reads no ping meanwhile, and would be taken for blocked.

const EVERY_MS = 100;

let send = (): void => {};
let sentAt = 0;

export function beatWith(pong: () => void): void {
  send = pong;
}

/** Call it between any two pieces of work that a turn may hold many of. */
export function heartbeat(): void {
  const now = performance.now();
  if (now - sentAt < EVERY_MS) return;
  sentAt = now;
  send();
}
