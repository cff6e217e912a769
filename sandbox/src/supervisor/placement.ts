/** What decides whether a thread gets the next script. */
export interface Candidate {
  readonly ready: boolean;
  readonly running: { size: number };
  /** How many of the watch's ticks it has owed an answer for. */
  readonly silentTicks: number;
  /** When it will have prepared for its next script. */
  readonly freeAt: number;
  /** Those that it is likely to keep an isolate for, latest last. */
  readonly sessions: Set<string>;
}

// What each is reckoned to cost, in ms.
const SCRIPT_MS = 0.5;
const NEW_ISOLATE_MS = 2;
const STARTING_MS = 40;
const SILENT_TICK_MS = 100;
const REMEMBERED_SESSIONS = 16;

/** The thread on which the script costs least. Of equals it takes `last`, whose code and caches are warmest. */
export function place<Thread extends Candidate>(session: string, threads: Thread[], last: Thread, now: number): Thread {
  const costMs = ({ ready, running, silentTicks, freeAt, sessions }: Thread): number =>
    running.size * SCRIPT_MS +
    Math.max(freeAt - now, 0) +
    (sessions.has(session) ? 0 : NEW_ISOLATE_MS) +
    (ready ? 0 : STARTING_MS) +
    Math.max(silentTicks - 1, 0) * SILENT_TICK_MS;
  const chosen = threads.reduce((best, next) => (costMs(next) < costMs(best) ? next : best), last);
  const { sessions } = chosen;
  sessions.delete(session);
  sessions.add(session);
  if (sessions.size > REMEMBERED_SESSIONS) sessions.delete(sessions.values().next().value as string);
  return chosen;
}
