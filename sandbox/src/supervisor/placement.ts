import { ISOLATE_MS, MAX_KEPT } from "../keeping.ts";
import type { Thread } from "./thread.ts";

// What each is reckoned to cost, in ms.
const SCRIPT_MS = 0.5;
const STARTING_MS = 40;
const SILENT_TICK_MS = 100;

/** The thread on which the script costs least. Of equals it takes `last`, whose code and caches are warmest. */
export function place(session: string, threads: Thread[], last: Thread, now: number): Thread {
  const costMs = ({ ready, running, silentTicks, freeAt, sessions }: Thread): number =>
    running.size * SCRIPT_MS +
    Math.max(freeAt - now, 0) +
    (sessions.has(session) ? 0 : ISOLATE_MS) +
    (ready ? 0 : STARTING_MS) +
    Math.max(silentTicks - 1, 0) * SILENT_TICK_MS;
  const chosen = threads.reduce((best, next) => (costMs(next) < costMs(best) ? next : best), last);
  const { sessions } = chosen;
  sessions.delete(session);
  sessions.add(session);
  if (sessions.size > MAX_KEPT) sessions.delete(sessions.values().next().value as string);
  return chosen;
}
