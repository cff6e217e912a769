import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost, testServer } from "../../plugins/mcp/src/testing/rig.ts";
import { tempFolder } from "../kit.ts";

const root = join(import.meta.dirname, "../..");
const read = (name) => JSON.parse(readFileSync(join(root, "../shared/data/mcp", name), "utf8"));
const catalogs = [{ server: "github", tools: read("github.json") }, ...read("livemcpbench-servers.json")];

const FORMATS = {
  ipv4: "127.0.0.1",
  uri: "http://127.0.0.1/",
  date: "2020-01-02",
  "date-time": "2020-01-02T03:04:05Z",
};
const TEXTS = ["a", "1", "2020-01-02", "2020-01-02 03:04:05", "#000000", "a/b", "AS1", `0x${"0".repeat(40)}`];

/** A small value that fits the schema. */
function sample(schema, top = schema) {
  if (schema.$ref)
    return sample(
      schema.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], top),
      top,
    );
  if ("const" in schema || schema.enum) return schema.enum?.[0] ?? schema.const;
  const { anyOf, oneOf, allOf, ...rest } = schema;
  const [branch] = anyOf ?? oneOf ?? allOf ?? [];
  if (branch)
    return sample({ ...rest, ...branch, required: [...(rest.required ?? []), ...(branch.required ?? [])] }, top);
  switch ([schema.type].flat()[0]) {
    case "object":
      return Object.fromEntries(
        (schema.required ?? []).map((key) => [key, sample(schema.properties?.[key] ?? {}, top)]),
      );
    case "array":
      return Array.from({ length: schema.minItems ?? 0 }, () => sample(schema.items ?? {}, top));
    case "integer":
    case "number":
      return schema.minimum ?? (schema.exclusiveMinimum ?? 0) + 1;
    case "boolean":
      return true;
    case "null":
      return null;
    default:
      if (schema.pattern) return TEXTS.find((text) => new RegExp(schema.pattern).test(text));
      return FORMATS[schema.format] ?? "a".repeat(schema.minLength ?? 1);
  }
}

test("every tool of the real catalogs registers, is callable from a script, and compiles", async () => {
  const host = await testServer("http-2025", { tools: [] });
  const servers = {};
  const calls = catalogs.flatMap(({ server, tools }, index) => {
    const typed = tools.filter(({ outputSchema }) => outputSchema);
    const replies = Object.fromEntries(typed.map(({ name, outputSchema }) => [name, sample(outputSchema)]));
    host.list({ tools, replies, pageSize: 50 }, `s${index}`);
    servers[server] = { url: host.entry.url.replace("main", `s${index}`) };
    return tools.map(({ name, inputSchema }) => {
      const input = sample(inputSchema);
      return { server, name, input, answer: replies[name] ?? { server: `/s${index}`, name, input } };
    });
  });
  expect(calls).toHaveLength(644);

  const limits = { maxOutputBytes: 1_000_000, timeoutMs: 60_000 };
  const { kernel, run, warnings } = await openHost({ servers, startupTimeoutMs: 60_000 }, { limits });
  expect(warnings()).toEqual([]);
  const answers = await run(`return Promise.all(${JSON.stringify(calls)}.map(
    ({ server, name, input }) => MCP[server][name](input).catch((error) => error.message)))`);
  expect(answers.filter((answer) => typeof answer === "string")).toEqual([]);
  expect(answers).toEqual(calls.map(({ answer }) => answer));
  expect(host.seen("call")).toHaveLength(calls.length);

  const { tools, declarations } = await kernel.describe();
  expect(tools.filter(({ methods }) => methods.length !== 1).map(({ name }) => name)).toEqual([]);
  const folder = tempFolder();
  writeFileSync(join(folder, "mcp.ts"), declarations);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--target", "esnext", "mcp.ts"];
  expect(spawnSync(process.execPath, tsc, { cwd: folder, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
}, 120_000);
