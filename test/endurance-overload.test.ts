import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const limits = { maxLiveExecutions: 8, maxQueuedExecutions: 92, timeoutMs: 600_000 };
const CAPACITY = limits.maxLiveExecutions + limits.maxQueuedExecutions;

test.each([
  ["plain requests", () => ({})],
  ["requests with idempotency keys", (n) => ({ idempotencyKey: `key${n}` })],
  ["requests that name their runs", (n) => ({ runId: `run${n}` })],
])("at ten times its capacity of %s, the kernel refuses the excess at once, and recovers", async (_, optionsOf) => {
  const gate = Promise.withResolvers();
  const plugin = pluginOf({ held: ({ n }) => gate.promise.then(() => n) });
  const dataDir = tempFolder();
  const kernel = await openKernel({ dataDir, plugins: [plugin], limits });
  const send = (n) => kernel.exec({ code: `return tools.held({ n: ${n} })`, sessionId: `s${n % 7}`, ...optionsOf(n) });

  // Nothing can finish before the gate opens, so these refusals have waited for no slot.
  const refused = [];
  const results = Array.from({ length: 10 * CAPACITY }, async (_, n) => {
    const result = await send(n);
    if (result.status === "failed" && refused.push(n) === 9 * CAPACITY) gate.resolve();
    return result.value ?? `${result.error.code} ${/\((\w+)\)/.exec(result.error.message)?.[1]}`;
  });
  expect(await Promise.all(results)).toEqual(
    results.map((_, n) => (refused.includes(n) ? "limit_exceeded maxQueuedExecutions" : n)),
  );
  expect(refused).toHaveLength(9 * CAPACITY);
  expect(await kernel.runs.list({ limit: 1000 })).toHaveLength(CAPACITY);

  const again = refused.slice(0, CAPACITY);
  expect((await Promise.all(again.map(send))).map(({ value }) => value)).toEqual(again);

  await kernel.close();
  using database = new DatabaseSync(join(dataDir, "postern.db"));
  expect(database.prepare("SELECT * FROM items WHERE run NOT IN (SELECT id FROM runs)").all()).toHaveLength(0);
});
