// While an isolate runs, its `cpuTime` is the time on the clock, so it includes waiting for a core.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/** However little of the cores a slice gets, it is charged this part of its time, so that a crowd of runaways ends. */
const LEAST_SHARE = 0.1;
const KEY = "postern.meters";

/** How many meters run, on all threads of the process. */
const running = (getEnvironmentData(KEY) as Int32Array | undefined) ?? new Int32Array(new SharedArrayBuffer(4));

/** For the main thread, before it starts the others. */
export function shareMeters(): void {
  setEnvironmentData(KEY, running);
}

/** Estimates the CPU time of a slice that has a thread of its own, as an even share of the process's. */
export class CpuMeter {
  #processMs = processCpuMs();
  #shareMs = 0;

  constructor() {
    Atomics.add(running, 0, 1);
  }

  /** `reportedMs` is what the isolate reports, which is never too little. */
  usedMs(reportedMs: number): number {
    const processMs = processCpuMs();
    this.#shareMs += (processMs - this.#processMs) / Atomics.load(running, 0);
    this.#processMs = processMs;
    return Math.min(reportedMs, Math.max(this.#shareMs, reportedMs * LEAST_SHARE));
  }

  stop(): void {
    Atomics.sub(running, 0, 1);
  }
}

function processCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
