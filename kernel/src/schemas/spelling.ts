import { distance } from "fastest-levenshtein";

const simplify = (name: string): string => name.slice(0, 128).toLowerCase().replace(/[-_.]/g, "");

/** The candidate that `name` is likely a slip for. Case and separators do not count, nor does a missing prefix. */
export function closest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = simplify(name);
  let best: string | undefined;
  let bestDistance = Math.floor(wanted.length / 3) + 1;
  for (const candidate of candidates) {
    const simple = simplify(candidate);
    const overlaps = Math.min(simple.length, wanted.length) > 3 && (simple.includes(wanted) || wanted.includes(simple));
    const score = Math.min(distance(wanted, simple), overlaps ? 1.5 : Number.POSITIVE_INFINITY);
    if (score < bestDistance) [best, bestDistance] = [candidate, score];
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>, before: string, after: string): string {
  const guess = closest(name, candidates);
  return guess === undefined || guess === name ? "" : `${before}\`${guess}\`${after}`;
}
