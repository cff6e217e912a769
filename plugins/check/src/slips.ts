import { distance } from "fastest-levenshtein";

const MIN_LENGTH = 4;
const MAX_LENGTH = 128;

const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
const sorted = (name: string): string => [...name].sort().join("");

/**
 * The candidate that `name` is all but surely a slip for: the same apart from case and separators, one letter, or a
 * swap of two. It is stricter than a suggestion, since it decides whether a script runs.
 */
export function slipFor(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > MAX_LENGTH) return undefined;
  const written = plain(name);
  for (const candidate of candidates) {
    if (candidate === name || /^[_$]/.test(name) !== /^[_$]/.test(candidate)) continue;
    if (isSlip(written, plain(candidate))) return candidate;
  }
  return undefined;
}

function isSlip(written: string, meant: string): boolean {
  if (written === meant) return true;
  if (Math.min(written.length, meant.length) < MIN_LENGTH || Math.abs(written.length - meant.length) > 1) return false;
  // `address3` is a sibling of `address2`, and `rate` another word than `date`.
  if (written.replace(/\d/g, "") === meant.replace(/\d/g, "") || written[0] !== meant[0]) return false;
  const edits = distance(written, meant);
  if (edits === 1) return written.length !== meant.length || written.length > MIN_LENGTH + 1;
  return edits === 2 && sorted(written) === sorted(meant);
}
