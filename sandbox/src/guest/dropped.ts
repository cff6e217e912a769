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
