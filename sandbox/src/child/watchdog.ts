// isolated-vm's own `timeout` starts or wakes a thread for every call, which costs more than a short slice does. This
// watchdog looks every few milliseconds while scripts run. It lives in an isolate of its own, which runs nothing else:
// only an isolate can be handed another, and this thread is the one that is stuck.
import ivm from "isolated-vm";

/** The cells that both sides share. */
const CELLS = {
  /** The number of the isolate that was added last. */
  newest: 0,
  /** The number of the isolate that runs, 0 if none does, or -1 once it is condemned. */
  running: 1,
  /** `Date.now()`, in 32 bits. */
  deadline: 2,
  /** Counts down while nothing runs. At 0 the watchdog sleeps. */
  ticksLeft: 3,
};
const TICK_MS = 3;
const IDLE_TICKS = 3;

type Watch = (id: number, isolate: ivm.Isolate) => void;

/** Runs in the watchdog's isolate, so it refers to nothing outside itself. Each watch lasts until the next is asked for. */
function watcher(shared: SharedArrayBuffer, at: typeof CELLS, tickMs: number): Watch {
  const cells = new Int32Array(shared);
  const isolates = new Map<number, ivm.Isolate>();
  return (newest, added) => {
    for (const [id, { isDisposed }] of isolates) if (isDisposed) isolates.delete(id);
    isolates.set(newest, added);
    while (Atomics.load(cells, at.newest) === newest) {
      const id = Atomics.load(cells, at.running);
      const leftMs = id > 0 ? (Atomics.load(cells, at.deadline) - Date.now()) | 0 : tickMs;
      if (leftMs > 0) {
        const ticksLeft = id > 0 ? Atomics.load(cells, at.ticksLeft) : Atomics.sub(cells, at.ticksLeft, 1) - 1;
        Atomics.wait(cells, at.ticksLeft, ticksLeft, ticksLeft > 0 ? Math.min(leftMs, tickMs) : undefined);
      } else if (isolates.has(id) && Atomics.compareExchange(cells, at.running, id, -1) === id) {
        try {
          isolates.get(id)?.dispose();
        } catch {
          // Its own thread, or its memory limit, was quicker.
        }
      }
    }
  };
}

const cells = new Int32Array(new SharedArrayBuffer(16));
const watch = new ivm.Isolate({ memoryLimit: 16 })
  .createContextSync()
  .evalClosureSync(`return (${watcher})($0, $1, $2)`, [cells.buffer, CELLS, TICK_MS], {
    arguments: { copy: true },
    result: { reference: true },
  }) as ivm.Reference<Watch>;

/** Gives the number by which `withinMs` knows the isolate. */
export function watched(isolate: ivm.Isolate): number {
  const id = Atomics.add(cells, CELLS.newest, 1) + 1;
  watch.applyIgnored(undefined, [id, isolate]);
  Atomics.store(cells, CELLS.ticksLeft, IDLE_TICKS);
  Atomics.notify(cells, CELLS.ticksLeft);
  return id;
}

/** The watchdog has disposed the isolate. */
export class TooSlow extends Error {}

/** Runs `work`, which enters that isolate, or throws `TooSlow`. */
export function withinMs<T>(limitMs: number, id: number, work: () => T): T {
  Atomics.store(cells, CELLS.deadline, Date.now() + limitMs);
  Atomics.store(cells, CELLS.running, id);
  if (Atomics.exchange(cells, CELLS.ticksLeft, IDLE_TICKS) <= 0) Atomics.notify(cells, CELLS.ticksLeft);
  try {
    return work();
  } finally {
    // biome-ignore lint/correctness/noUnsafeFinally: whatever came of the work, its isolate is gone
    if (Atomics.exchange(cells, CELLS.running, 0) !== id) throw new TooSlow();
  }
}
