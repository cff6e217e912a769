// Checks the JavaScript that the sandbox runs, in which every form is one function and no annotation is left to be wrong.
// The compiler infers the types. Its own diagnostics are not used, as most of them are about scripts that work.

import {
  applyEdits,
  chain,
  type Derived,
  type Edit,
  KEEP,
  positionAt,
  replace,
  translate,
} from "@postern/sandbox/source";
import { LRUCache } from "lru-cache";
import ts from "typescript-6";
import type { Excerpt, Finding } from "../messages.ts";
import { isDead } from "./dead-code.ts";
import { type Declarations, declarationsOf } from "./declarations.ts";
import { faultyCall } from "./inputs.ts";
import { missingMember } from "./members.ts";
import { faultyName } from "./names.ts";
import { parameterTypes } from "./parameters.ts";
import { Files, parse } from "./program.ts";
import { Script } from "./script.ts";
import { misspeltValue, notCallable, notIterable } from "./values.ts";

const RULES = [faultyName, missingMember, faultyCall, notCallable, notIterable, misspeltValue];
/** How many calls deep a result's type is followed into the script's functions. */
const MAX_ROUNDS = 2;
const MAX_FINDINGS = 30;
const MAX_REMEMBERED = 8;

interface Declared {
  declarations: Declarations;
  tools: ts.SourceFile;
}

/** A large schema takes longer to declare than a script does to check. */
const remembered = new LRUCache<string, Declared>({ max: MAX_REMEMBERED });

/** In source order, each message once. */
export function findFaults(code: string, excerpt: Excerpt): Finding[] {
  const { declarations, tools } = declared(excerpt);
  const edited = (source: Derived, edits: Edit[]): Derived => chain(source, applyEdits(source.text, edits));
  const typed = ({ text }: Derived): Script => new Script(parse(Files.script, text), tools, declarations);

  let source = translate(code);
  // As a parameter it would be `any`, and hide the types of what passes through it.
  const keepAt = source.text.indexOf(KEEP);
  source = edited(source, [replace(keepAt, keepAt + KEEP.length)]);
  let script = typed(source);
  // With these, no name need mean what it seems to.
  if (script.mentions.get("eval")?.some(ts.isIdentifier) || script.nodes.some(ts.isWithStatement)) return [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const edits = parameterTypes(script);
    if (edits.length === 0) break;
    source = edited(source, edits);
    script = typed(source);
  }

  const findings = new Map<string, Finding>();
  for (const node of script.nodes) {
    for (const rule of RULES) {
      const found = rule(script, node);
      if (found === undefined || findings.has(found.message) || isDead(script, node)) continue;
      const { at, ...fault } = found;
      const offset = source.origin(at.getStart());
      if (offset !== undefined) findings.set(fault.message, { ...fault, ...positionAt(code, offset) });
    }
    if (findings.size >= MAX_FINDINGS) break;
  }
  return [...findings.values()].sort((a, b) => a.line - b.line || a.column - b.column);
}

function declared(excerpt: Excerpt): Declared {
  const key = JSON.stringify(excerpt);
  let entry = remembered.get(key);
  if (entry === undefined) {
    const declarations = declarationsOf(excerpt);
    entry = { declarations, tools: parse(Files.tools, declarations.text) };
    remembered.set(key, entry);
  }
  return entry;
}
