// What a thread's pool goes by, and the host reckons with when it places a script.

/** How many isolates a thread keeps for their sessions, at most. */
export const MAX_KEPT = 16;
/** About how long an isolate takes to make. */
export const ISOLATE_MS = 2;
