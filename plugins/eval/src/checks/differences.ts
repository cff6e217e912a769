const QUOTE_LENGTH = 80;

import { isFields } from "@postern/protocol";

export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "missing";
  return text.length <= QUOTE_LENGTH ? text : `${text.slice(0, QUOTE_LENGTH).toWellFormed()}…`;
}

/** Each place where two JSON values differ, as a sentence that names it from `path` on. */
export function* differences(actual: unknown, expected: unknown, path: string): Generator<string> {
  if (Array.isArray(actual) && Array.isArray(expected)) {
    if (actual.length !== expected.length) yield `${path} has length ${actual.length}, expected ${expected.length}`;
    else for (const [index, item] of expected.entries()) yield* differences(actual[index], item, `${path}[${index}]`);
  } else if (isFields(actual) && isFields(expected)) {
    for (const key of Object.keys({ ...expected, ...actual })) {
      yield* differences(actual[key], expected[key], `${path}.${key}`);
    }
  } else if (actual !== expected) {
    yield `${path} is ${quote(actual)}, expected ${expected === undefined ? "nothing" : quote(expected)}`;
  }
}

/** The first problem and how many follow it, or undefined if there is none. */
export function summarize(problems: Iterable<string>): string | undefined {
  const [first, ...rest] = problems;
  return rest.length === 0 ? first : `${first} (and ${rest.length} more)`;
}
