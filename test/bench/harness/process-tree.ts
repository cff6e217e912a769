// Reads a host and its sandbox from outside, so that measuring adds nothing to them.
import { existsSync, readdirSync, readFileSync } from "node:fs";

/** Why processes cannot be read on this system, if they cannot. */
export const UNREADABLE = existsSync("/proc/self/schedstat") ? undefined : "Memory and CPU need Linux's /proc.";

/** A process or thread can end at any moment, and then counts for nothing. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const threadsOf = (pid: number): string[] =>
  (unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []).map((thread) => `/proc/${pid}/task/${thread}`);

const numberIn = (file: string, pattern: RegExp): number =>
  Number(unlessGone(() => pattern.exec(readFileSync(file, "utf8"))?.[1]) ?? 0);

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The process, then its children. */
export function familyOf(pid: number): number[] {
  const all = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return [pid, ...all.filter((other) => numberIn(`/proc/${other}/status`, /^PPid:\s+(\d+)/m) === pid)];
}

/** A page that several of them share, such as one of the Node binary, counts once for each. */
export function rssMb(pids: number[]): number {
  return sum(pids.map((pid) => numberIn(`/proc/${pid}/status`, /^VmRSS:\s+(\d+)/m))) / 1024;
}

export function cpuMs(pids: number[]): number {
  return sum(pids.flatMap(threadsOf).map((thread) => numberIn(`${thread}/schedstat`, /^(\d+)/))) / 1e6;
}

/** Samples a family's memory until it is disposed of. */
export class PeakRss {
  mb = 0;
  readonly #timers: NodeJS.Timeout[];

  constructor(pid: number) {
    let family = familyOf(pid);
    this.#timers = [
      setInterval(() => {
        this.mb = Math.max(this.mb, rssMb(family));
      }, 20),
      // The sandbox can be replaced.
      setInterval(() => {
        family = familyOf(pid);
      }, 500),
    ];
  }

  [Symbol.dispose](): void {
    for (const timer of this.#timers) clearInterval(timer);
  }
}
