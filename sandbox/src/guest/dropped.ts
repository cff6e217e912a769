// isolated-vm holds a rejected promise only weakly until it reports it. So promises that a script drops are held here,
// or a garbage collection could hide their failure.

const MAX_KEPT = 50_000;
const NativePromise = Promise;
const kept: unknown[] = [];
let count = 0;

/** Returns `value`. With `isCallback`, returns a function like it whose results are kept. */
export function keep(value: unknown, isCallback?: boolean): unknown {
  if (isCallback && typeof value === "function") {
    return function (this: unknown, ...args: unknown[]): unknown {
      return keep(value.apply(this, args));
    };
  }
  if (value instanceof NativePromise) kept[count++ % MAX_KEPT] = value;
  return value;
}

let watched = 0;
let running = 0;

/**
 * Starts counting the dropped promises that have not settled, which takes one more entry into the guest. False if
 * there are no new ones. Watching a promise handles it, so `onFailure` hears of one that fails from here on.
 */
export function watchDropped(onFailure: (reason: unknown) => void): boolean {
  if (watched === count) return false;
  let settledBefore = true;
  for (watched = Math.max(watched, count - MAX_KEPT); watched < count; watched++) {
    running++;
    (kept[watched % MAX_KEPT] as Promise<unknown>).then(
      () => running--,
      (reason) => {
        running--;
        if (!settledBefore) onFailure(reason);
      },
    );
  }
  void NativePromise.resolve().then(() => {
    settledBefore = false;
  });
  return true;
}

export function droppedStillRun(): boolean {
  return running > 0;
}
