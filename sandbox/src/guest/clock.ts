// Time comes from the journal, so that a replay sees what the first run saw.
import { MAX_TIMER_MS } from "@postern/protocol/values";
import { keep } from "./dropped.ts";

interface Timer {
  id: number;
  dueAt: number;
  everyMs: number | undefined;
  fire: () => void;
}

/** About as many as take a real millisecond, so that a loop that waits on the clock ends, and replays exactly. */
const READS_PER_MS = 50_000;

let sliceAt = 0;
let time = 0;
let reads = 0;
let lastId = 0;
let fired = 0;
/** Earliest first. A cleared timer stays until it reaches the front. */
const timers: Timer[] = [];
const active = new Set<number>();

export function now(): number {
  if (++reads === READS_PER_MS) {
    reads = 0;
    time++;
  }
  return time;
}

export function advanceClock(to: number): void {
  sliceAt = to;
  if (to > time) time = to;
}

export function addTimer(callback: unknown, delay: unknown, args: unknown[], repeats: boolean): number {
  if (typeof callback !== "function") throw new TypeError("A timer needs a function as its first argument.");
  const delayMs = Math.min(Math.max(Math.ceil(Number(delay)) || 1, 1), MAX_TIMER_MS);
  const id = ++lastId;
  active.add(id);
  insert({ id, dueAt: time + delayMs, everyMs: repeats ? delayMs : undefined, fire: () => keep(callback(...args)) });
  return id;
}

export function clearTimer(id: number): void {
  active.delete(id);
}

function insert(timer: Timer): void {
  let low = 0;
  let high = timers.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((timers[middle] as Timer).dueAt <= timer.dueAt) low = middle + 1;
    else high = middle;
  }
  timers.splice(low, 0, timer);
}

export function hasUsedTimers(): boolean {
  return lastId > 0;
}

export function pendingTimers(): number {
  return active.size;
}

export function firedTimers(): number {
  return fired;
}

export function nextTimerAt(): number | undefined {
  while (timers.length > 0 && !active.has((timers[0] as Timer).id)) timers.shift();
  return timers[0]?.dueAt;
}

export function timerIsDue(): boolean {
  return (nextTimerAt() ?? Number.POSITIVE_INFINITY) <= sliceAt;
}

/** One at a time, so that the promise reactions of one timer run before the next. */
export function fireTimer(): void {
  const timer = timers.shift() as Timer;
  if (timer.everyMs === undefined) active.delete(timer.id);
  else insert({ ...timer, dueAt: time + timer.everyMs });
  fired++;
  timer.fire();
}
