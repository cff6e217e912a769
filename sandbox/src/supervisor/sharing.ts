// A slice runs on the thread that serves its socket, which saves two thread switches, if it is likely to be short. One
// that overstays is abandoned, and the script is replayed to give it a thread of its own.
import type { Outcomes } from "./deliveries.ts";

/** The first slice is cheap to redo, so it gets less. */
const FIRST_SLICE_MS = 3;
const LATER_SLICE_MS = 10;
/** A slice that follows one this long, or took this long before, gets a thread of its own. */
export const LONG_SLICE_MS = 2;
/** A larger delivery is unlikely to be dealt with in that time. */
const MAX_SHARED_DELIVERY_CHARS = 256 * 1024;
/** On a busy machine a short slice can overstay just waiting for a core. Redoing those would only add to the load. */
const STARVED_PATIENCE = 4;
const STARVED_MS = 2000;

let starvedAt = Number.NEGATIVE_INFINITY;

/** How long a slice may share a thread, or 0 if it should not try. */
export function sharedMsFor(source: string, delivery: Outcomes | undefined): number {
  if (delivery === undefined ? startsSlowly(source) : isLarge(delivery)) return 0;
  const patience = performance.now() - starvedAt < STARVED_MS ? STARVED_PATIENCE : 1;
  return (delivery === undefined ? FIRST_SLICE_MS : LATER_SLICE_MS) * patience;
}

/** Is told how long an abandoned slice took when it was redone. */
export function noteRedone(cpuMs: number): void {
  if (cpuMs < LONG_SLICE_MS) starvedAt = performance.now();
}

/** It loads the URL parser, or it loops and never waits. */
function startsSlowly(source: string): boolean {
  return source.includes("new URL(") || (!source.includes("await") && /\b(?:for|while)\b/.test(source));
}

function isLarge({ settled }: Outcomes): boolean {
  return settled.reduce((chars, { text }) => chars + text.length, 0) > MAX_SHARED_DELIVERY_CHARS;
}
