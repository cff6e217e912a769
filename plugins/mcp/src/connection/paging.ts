import { type Client, specTypeSchemas } from "@modelcontextprotocol/client";
import { type Fields, objectsIn } from "../json.ts";
import type { ServerLog } from "./server-log.ts";
import { NO_TIMEOUT } from "./session.ts";
import { asSent } from "./wire.ts";

const MAX_PAGES = 2000;
const MAX_ITEMS = 100_000;

/** The field of each method's result that holds its items. */
const LISTS = {
  "tools/list": "tools",
  "prompts/list": "prompts",
  "resources/list": "resources",
  "resources/templates/list": "resourceTemplates",
};
export type ListMethod = keyof typeof LISTS;

/** The items of all pages. If the pages do not end, it warns and gives those that it has. */
export async function listAll(
  client: Client,
  method: ListMethod,
  log: ServerLog,
  signal: AbortSignal,
): Promise<Fields[]> {
  const items = new Map<string, Fields>();
  const cursors = new Set<string>();
  let params = {};
  for (;;) {
    const page = asSent(
      await client.request({ method, params }, specTypeSchemas.Result, { signal, timeout: NO_TIMEOUT }),
    );
    for (const item of objectsIn(page[LISTS[method]])) items.set(JSON.stringify(item), item);
    const cursor = page.nextCursor;
    // An empty string is a cursor like any other. But some servers mean the end by it, and then start over.
    if (typeof cursor !== "string" || (cursors.has("") && cursors.has(cursor))) break;
    if (cursors.has(cursor) || cursors.size >= MAX_PAGES || items.size >= MAX_ITEMS) {
      const problem = cursors.has(cursor) ? "repeats a cursor" : "gives pages without end";
      log.warn(`${problem} in ${method}. Only the first ${items.size} items are used.`);
      break;
    }
    cursors.add(cursor);
    params = { cursor };
  }
  return [...items.values()];
}
