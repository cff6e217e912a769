// Recall of tools.search on LiveMCPBench's tools, with the gold tools that its authors labelled for each task.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openKernel } from "../kit.ts";

const read = (path) => JSON.parse(readFileSync(join(import.meta.dirname, "../../../shared/data", path), "utf8"));
const tools = read("mcp/livemcpbench-servers.json").flatMap(({ server, tools }) =>
  tools.map(({ name, description }) => ({
    original: name,
    name: `${server}__${name}`.replace(/[^\w.-]/g, "_"),
    description: description ?? "",
  })),
);
const tasks = read("retrieval/livemcpbench-tasks.json")
  .map(({ Question, "Annotator Metadata": { Steps, Tools } }) => ({
    question: Question,
    steps: Steps,
    gold: [...new Set(Tools.split("\n").map((line) => line.replace(/^\s*\d+\.\s*/, "").trim()))].filter(Boolean),
  }))
  .filter(({ gold }) => gold.every((name) => tools.some(({ original }) => original === name)));

/** Okapi BM25 (k1 1.2, b 0.75) over the lower-cased words of the same names and descriptions. */
function plainBm25() {
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const documents = tools.map(({ name, description }) => wordsOf(`${name} ${description}`));
  const frequencies = documents.map((words) => Map.groupBy(words, (word) => word));
  const holders = Map.groupBy(
    frequencies.flatMap((frequency) => [...frequency.keys()]),
    (word) => word,
  );
  const meanLength = documents.flat().length / documents.length;
  const score = (index, word) => {
    const count = frequencies[index].get(word)?.length ?? 0;
    const held = holders.get(word)?.length ?? 0;
    const rarity = Math.log(1 + (documents.length - held + 0.5) / (held + 0.5));
    return (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * documents[index].length) / meanLength));
  };
  return (query) => {
    const words = wordsOf(query);
    const scored = tools.map((tool, index) => [tool.name, words.reduce((sum, word) => sum + score(index, word), 0)]);
    return scored.sort((a, b) => b[1] - a[1]).map(([name]) => name);
  };
}

async function recallAt5(rank, field) {
  let sum = 0;
  for (const task of tasks) {
    const top = (await rank(task[field])).slice(0, 5).map((name) => tools.find((tool) => tool.name === name).original);
    sum += task.gold.filter((name) => top.includes(name)).length / task.gold.length;
  }
  return sum / tasks.length;
}

test.each(["question", "steps"])("tools.search beats plain BM25 on a task's %s", async (field) => {
  const setup = (ctx) => {
    for (const { name, description } of tools) ctx.tool({ name, description, input: {}, execute: () => null });
  };
  const kernel = await openKernel({ plugins: [{ id: "catalog", setup }] });
  const search = async (query) =>
    (await kernel.exec({ code: `(await tools.search(${JSON.stringify(query)})).map(({ name }) => name)` })).value;

  const [ours, baseline] = [await recallAt5(search, field), await recallAt5(plainBm25(), field)];
  process.stdout.write(
    `recall@5 by ${field}, ${tasks.length} tasks: ${ours.toFixed(3)}; plain BM25 ${baseline.toFixed(3)}\n`,
  );
  expect(tasks).toHaveLength(90);
  expect(ours).toBeGreaterThan(baseline);
});
