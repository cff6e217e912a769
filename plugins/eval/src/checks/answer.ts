import { isDeepStrictEqual } from "node:util";
import type { Answer, Task } from "../suite.ts";
import { differences, quote } from "./differences.ts";

type Expectation = Pick<Task, "expected" | "counts" | "ordered">;

/** The last JSON object in the text that has one of the keys, or else the last of all. Prose around it is ignored. */
export function findAnswer(text: string, keys: readonly string[] = []): Answer | undefined {
  const found: Answer[] = [];
  for (let start = text.indexOf("{"); start !== -1; start = text.indexOf("{", start + 1)) {
    const candidate = balanced(text.slice(start));
    try {
      found.push(JSON.parse(candidate));
      start += candidate.length - 1;
    } catch {
      // These braces are prose.
    }
  }
  return found.findLast((answer) => keys.some((key) => Object.hasOwn(answer, key))) ?? found.at(-1);
}

/** The text up to the brace that closes its first one. */
function balanced(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{") depth += 1;
    if (token === "}" && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}

/** What is wrong with the answer. Keys that the task does not expect are ignored. */
export function* answerProblems(answer: Answer, { expected = {}, counts, ordered }: Expectation): Generator<string> {
  for (const [key, wanted] of Object.entries(expected)) {
    const given = answer[key];
    const path = `answer.${key}`;
    if (Array.isArray(given) && counts?.includes(key)) {
      if (given.length !== wanted) yield `${path} has length ${given.length}, expected ${wanted}`;
    } else if (Array.isArray(given) && Array.isArray(wanted) && !ordered?.includes(key)) {
      yield* memberProblems(given, wanted, path);
    } else {
      yield* differences(given, wanted, path);
    }
  }
}

function* memberProblems(given: unknown[], wanted: unknown[], path: string): Generator<string> {
  const unmatched = [...given];
  for (const item of wanted) {
    const index = unmatched.findIndex((candidate) => isDeepStrictEqual(candidate, item));
    if (index === -1) yield `${path} lacks ${quote(item)}`;
    else unmatched.splice(index, 1);
  }
  for (const item of unmatched) yield `${path} has an extra ${quote(item)}`;
}
