// The sandbox process's main thread. It runs no script, so it is always free to watch memory and the parent.
import { join } from "node:path";
import { Piscina } from "piscina";
import { ALL_THREADS } from "../framing.ts";
import { shareMeters } from "./cpu-meter.ts";
import type { PoolSize } from "./isolate-pool.ts";
import { die, dieOf, notify } from "./notices.ts";

const FIRST_THREAD_FD = 3;
const SAMPLE_MS = 10;
/** The parent writes to standard input ten times a second while any script runs. */
const WATCH_AFTER_WAKE_MS = 500;
const PRESSURE_SHARE = 0.8;
const RELIEF_SHARE = 0.7;
/** Of the budget, for isolates that are kept for their sessions. */
const KEPT_SHARE = 0.25;
const IDLE_MS = 4000;
const MIB = 1024 * 1024;

const threads = Number(process.argv[2]);
const budgetBytes = Number(process.argv[3]) * MIB;
/** About half as much again as it takes when new. */
const bloatedBytes = (): number => (48 + 36 * Math.max(started, 2)) * MIB;
const size: PoolSize = { memoryMb: Number(process.argv[4]), keptMb: ((budgetBytes / MIB) * KEPT_SHARE) / threads };

process.env.TZ = "UTC";
process.title = "postern-sandbox";
process.on("uncaughtException", dieOf);
process.on("exit", () => die());
shareMeters();

// Each thread has one endless task: to serve its own socket, which spares every frame a hop through this thread.
const pool = new Piscina({
  filename: join(import.meta.dirname, "thread.cjs"),
  minThreads: 1,
  maxThreads: threads,
  atomics: "disabled",
  recordTiming: false,
});
pool.on("error", dieOf);

let started = 0;

function startThreads(count: number): void {
  for (; started < count; started++) pool.run({ fd: FIRST_THREAD_FD + started, ...size }).then(() => die(), dieOf);
}

startThreads(1);

let watchUntil = 0;
let sampler: NodeJS.Timeout | undefined;
let pressed = false;

function sample(): void {
  const share = process.memoryUsage.rss() / budgetBytes;
  if (share > 1) die("over_budget");
  if (pressed ? share < RELIEF_SHARE : share > PRESSURE_SHARE) {
    pressed = !pressed;
    notify(pressed ? "pressure" : "relief");
  }
  if (performance.now() < watchUntil) return;
  clearInterval(sampler);
  sampler = undefined;
}

const idle = setTimeout(() => process.memoryUsage.rss() > bloatedBytes() && notify("bloated"), IDLE_MS);

process.stdin.on("close", () => die());
process.stdin.on("data", (bytes) => {
  if (bytes.includes(ALL_THREADS)) startThreads(threads);
  watchUntil = performance.now() + WATCH_AFTER_WAKE_MS;
  idle.refresh();
  sampler ??= setInterval(sample, SAMPLE_MS);
});
