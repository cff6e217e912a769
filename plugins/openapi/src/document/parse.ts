import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CORE_SCHEMA, constructFromEvents, mergeTag, parseEvents, YAMLException } from "js-yaml";
import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import type { Warn } from "./fields.ts";
import { checkPlainScalars, strayInLayout } from "./strays.ts";

/** YAML 1.2, in which dates and `no` stay strings, with `<<`. */
const schema = CORE_SCHEMA.withTags(mergeTag);
const MAX_DEPTH = 500;

export async function parseFile(path: string, warn: Warn): Promise<unknown> {
  const text = legacyHookDecode(await readFile(path), "utf-8");
  if (text.includes("\uFFFD")) warn(`${path} has characters that are not UTF-8. Save it as UTF-8.`);
  return parseText(text, warn);
}

export function parseText(text: string, warn: Warn): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // YAML would take a comment in JSON for a part of the next key.
    const errors: ParseError[] = [];
    const value: unknown = /^\s*[{/]/.test(text) ? parseJsonc(text, errors, { allowTrailingComma: true }) : undefined;
    if (value !== undefined && errors.length === 0) return value;
    try {
      return parseYaml(text, warn);
    } catch (cause) {
      if (!(cause instanceof YAMLException)) throw cause;
      throw new Error([`it is neither JSON nor YAML: ${placed(cause)}`, ...strayInLayout(text)].join(". "));
    }
  }
}

function parseYaml(source: string, warn: Warn): unknown {
  const events = parseEvents(source, { maxDepth: MAX_DEPTH });
  checkPlainScalars(source, events, warn);
  const construct = (json: boolean): unknown =>
    constructFromEvents(events, { source, schema, json }).find((document) => document !== null);
  try {
    return construct(false);
  } catch (error) {
    if (!(error instanceof YAMLException) || !error.reason.startsWith("duplicated mapping key")) throw error;
    warn(`The document has a ${placed(error)}. The last of each such key counts.`);
    return construct(true);
  }
}

function placed({ reason, mark }: YAMLException): string {
  return mark ? `${reason} at line ${mark.line + 1}` : reason;
}
