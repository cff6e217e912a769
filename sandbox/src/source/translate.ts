import { withDeadline } from "./deadline.ts";
import { KEEP, keepDropped } from "./dropped.ts";
import { applyEdits, chain, close, type Derived, open } from "./edits.ts";
import { unfence } from "./fence.ts";
import { type Parsed, parseScript } from "./parse.ts";
import { Refusal } from "./refusal.ts";
import { returnResult } from "./result.ts";
import { type Survey, survey } from "./survey.ts";
import { watchTests } from "./tests.ts";
import { verify } from "./verify.ts";

/** The code for a submitted script, mapped back to it. Throws a `Refusal`, or a `RangeError` when out of stack. */
export function translate(source: string, rehearsal = false): Derived {
  return withDeadline(source, rehearsal ? translateWatched : translateNow);
}

function translateWatched(source: string): Derived {
  const plain = translateNow(source);
  return chain(plain, watchTests(plain.text));
}

function translateNow(source: string): Derived {
  const parsed = parseScript(unfence(source));
  const { program, script } = parsed;
  if (program.directives.length === 0 && program.body.every(({ type }) => type === "EmptyStatement")) {
    throw new Refusal("syntax_error", "The script is empty. Write the code to run, and return its result.");
  }
  const facts = locatedIn(script, () => survey(program, script.text));
  const body = chain(script, toFunctionBody(parsed, facts));
  if (!facts.isPlain || !parsed.strict) locatedIn(body, () => verify(body.text));
  return chain(body, applyEdits(body.text, [open(0, `(async(${KEEP})=>{`), close(body.text.length, "\n})")]));
}

function toFunctionBody({ program, script: { text }, strict }: Parsed, facts: Survey): Derived {
  const { edits, epilogue } = returnResult(program, facts);
  // Strict mode makes a write to a frozen object throw. Declaring these keeps `total = 0` working in it.
  const declarations = facts.undeclared.map((name) => `var ${name}=globalThis.${name};`).join("");
  // `-->` is a comment only where it starts a line, as it did for the parser. Other scripts keep their line numbers.
  const lineBreak = /^.*-->/.test(text) ? "\n" : "";
  const prologue = `${strict ? '"use strict";' : ""}${declarations}${lineBreak}`;
  return applyEdits(text, [
    open(0, prologue),
    ...edits,
    ...facts.dropped.flatMap(keepDropped),
    ...facts.edits,
    open(text.length, `\n${epilogue}`),
  ]);
}

/** Moves the offset of a refusal from `derived.text` to the submitted text. */
function locatedIn<T>(derived: Derived, stage: () => T): T {
  try {
    return stage();
  } catch (error) {
    if (!(error instanceof Refusal) || error.offset === undefined) throw error;
    throw new Refusal(error.code, error.message, derived.origin(error.offset));
  }
}
