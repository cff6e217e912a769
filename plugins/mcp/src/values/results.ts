// From MCP's envelopes to the values that a script gets.

import { validated } from "@postern/kernel";
import { parseKeepingDigits } from "@postern/protocol";
import { type Fields, isFields, objectsIn, textOr } from "../json.ts";
import type { Keep } from "./artifacts.ts";

export async function toolValue(result: Fields, schema: object | undefined, keep: Keep): Promise<unknown> {
  const values = await Array.fromAsync(blocksOf(result), (block) => blockValue(block, keep));
  if (result.structuredContent !== undefined && result.structuredContent !== null) return result.structuredContent;
  // The first revision of the protocol had this in place of content.
  if (values.length === 0 && result.toolResult !== undefined) return result.toolResult;
  const parsed = oneOrAll(values.map((value) => (typeof value === "string" ? parseText(value) : value)));
  if (schema === undefined || matches(schema, parsed)) return parsed;
  return [oneOrAll(values), values].find((value) => matches(schema, value)) ?? parsed;
}

export function errorText(result: Fields): string {
  const { structuredContent } = result;
  const texts = blocksOf(result).flatMap((block) => textOr(block.text, []));
  if (texts.some(Boolean)) return texts.join("\n");
  return structuredContent ? JSON.stringify(structuredContent) : "The tool failed, and gave no reason.";
}

export async function resourceValue({ contents }: Fields, keep: Keep): Promise<unknown> {
  const values = await Array.fromAsync(objectsIn(contents), async (resource) => {
    if (typeof resource.text !== "string") return fileValue(resource, keep);
    return /[/+]json\b/.test(textOr(resource.mimeType, "")) ? parseText(resource.text) : resource.text;
  });
  return oneOrAll(values);
}

export async function promptValue({ description, messages }: Fields, keep: Keep): Promise<Fields> {
  const filled = await Array.fromAsync(objectsIn(messages), async ({ role, content }) => ({
    role,
    content: await blockValue(content as Fields, keep),
  }));
  return { description, messages: filled };
}

/** Some servers send a bare text or block in place of a list of blocks. */
function blocksOf({ content }: Fields): Fields[] {
  return objectsIn(
    [content].flat().map((block) => (typeof block === "string" ? { type: "text", text: block } : block)),
  );
}

/** A link, or a block of a kind that is not known, is passed on as it is. */
async function blockValue(block: Fields, keep: Keep): Promise<unknown> {
  const { type, text, data, mimeType, resource } = block;
  if (type === "text" && typeof text === "string") return text;
  if (type === "resource" && isFields(resource)) return fileValue(resource, keep);
  if (typeof data !== "string" || typeof mimeType !== "string") return block;
  return keep({ type: textOr(type, "file"), mimeType, data: Buffer.from(data, "base64") });
}

async function fileValue({ uri, mimeType, text, blob }: Fields, keep: Keep): Promise<unknown> {
  const isText = typeof text === "string";
  const artifact = await keep({
    type: "file",
    mimeType: textOr(mimeType, isText ? "text/plain" : "application/octet-stream"),
    data: isText ? Buffer.from(text) : Buffer.from(textOr(blob, ""), "base64"),
    source: textOr(uri, undefined),
  });
  return isText ? { ...artifact, text } : artifact;
}

/** The text's value if it is JSON. An integer that a number cannot hold becomes a string of its digits. */
function parseText(text: string): unknown {
  try {
    const value = parseKeepingDigits(text);
    // A lone "1.10" or "12e3" is more likely a version or an id than a number. "3.0" is how Python writes 3.
    return typeof value === "number" && String(value) !== text.trim().replace(/\.0$/, "") ? text : value;
  } catch {
    return text;
  }
}

function oneOrAll(values: unknown[]): unknown {
  return values.length > 1 ? values : (values[0] ?? null);
}

function matches(schema: object, value: unknown): boolean {
  try {
    validated(schema, value, "output");
    return true;
  } catch {
    return false;
  }
}
