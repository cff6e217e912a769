// The sfc32 generator. It is part of the journal's format: the same seed must always give the same numbers.
let a = 0;
let b = 0;
let c = 0;
let counter = 0;
let pendingSeed: string | undefined;

/** `seed` is 32 hex digits. */
export function seedRandom(seed: string): void {
  pendingSeed = seed;
}

function word(): number {
  if (pendingSeed !== undefined) {
    const seed = pendingSeed;
    const part = (at: number): number => Number.parseInt(seed.slice(at, at + 8), 16) | 0;
    [a, b, c, counter] = [part(0), part(8), part(16), part(24)];
    pendingSeed = undefined;
    for (let round = 0; round < 12; round++) word();
  }
  const result = (a + b + counter) | 0;
  counter = (counter + 1) | 0;
  a = b ^ (b >>> 9);
  b = (c + (c << 3)) | 0;
  c = (((c << 21) | (c >>> 11)) + result) | 0;
  return result;
}

export function random(): number {
  return ((word() >>> 5) * 67_108_864 + (word() >>> 6)) / 9_007_199_254_740_992;
}

export function getRandomValues<View extends ArrayBufferView>(view: View): View {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  for (let index = 0; index < bytes.length; index++) bytes[index] = word() >>> 24;
  return view;
}

export function randomUUID(): string {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
    (place === "x" ? word() >>> 28 : 8 + (word() >>> 30)).toString(16),
  );
}
