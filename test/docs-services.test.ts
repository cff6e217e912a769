// The examples of the docs that need a service of the reader's own, each against one that the test sets up.
// packaging/examples.test.ts runs all the others.
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHost, testServer, toolsNamed } from "../plugins/mcp/src/testing/rig.ts";
import { bodyOf, documentOf, openApi, reply } from "../plugins/openapi/src/api.test-support.ts";
import { runLane } from "../plugins/qa/src/run/run.ts";
import { tempFolder } from "./kit.ts";
import { PAGES, tokensOf } from "./markdown.ts";

const blocks = PAGES.flatMap((page) => tokensOf(page, "code")).map(({ text }) => text);
const examplesWith = (words) => blocks.filter((text) => text.includes(words));

test("the scripts that use MCP servers", async () => {
  const server = await testServer("http-2026", { tools: [] });
  const catalogs = {
    files: { tools: toolsNamed("read_text_file"), replies: { read_text_file: { content: "Sweep\nMop" } } },
    tracker: { tools: toolsNamed("create_issue", "attach") },
    browser: { tools: toolsNamed("screenshot"), orders: { screenshot: { imageBytes: 3 } } },
  };
  const servers = {};
  for (const [name, catalog] of Object.entries(catalogs)) {
    server.list(catalog, name);
    servers[name] = { url: new URL(name, server.entry.url).href };
  }
  const { kernel, run } = await openHost({ servers });
  for (const code of examplesWith("await MCP.")) await run(code);
  const calls = (await kernel.events.list({ type: "tool_call_started" })).map(({ payload }) => payload);
  expect(calls.filter(({ tool }) => tool.includes("tracker")).map(({ input }) => input)).toEqual([
    { title: "Sweep" },
    { title: "Mop" },
    { name: expect.stringMatching(/\.png$/), data: btoa("012") },
  ]);
});

test("the script that uses the Petstore", async () => {
  const status = { name: "status", in: "query", schema: { enum: ["available", "pending", "sold"] } };
  const pet = { type: "object", required: ["name", "photoUrls"], properties: { name: {}, photoUrls: {} } };
  const spec = documentOf({
    "/pet/findByStatus": { get: { operationId: "findPetsByStatus", parameters: [status], responses: {} } },
    "/pet": { post: { operationId: "addPet", requestBody: bodyOf(pet), responses: {} } },
  });
  const respond = (response, { method }) => reply(response, method === "GET" ? 200 : 409, []);
  const { exec, seen } = await openApi(spec, { id: "petstore", respond });
  for (const code of examplesWith("await Petstore.")) expect(await exec(code)).toMatchObject({ status: "completed" });
  expect(seen.map(({ url, body }) => `${url} ${body}`)).toEqual([
    "/v1/pet/findByStatus?status=pending ",
    '/v1/pet {"name":"Rex","photoUrls":[]}',
  ]);
});

test("the lane that uses Compose, with a stand-in for docker", async () => {
  const folder = tempFolder();
  const container = { ID: "c1", State: "running", Publishers: [{ TargetPort: 8008, PublishedPort: 49_153 }] };
  const docker = `#!/bin/sh\necho "$6" >> "${folder}/calls"\necho '${JSON.stringify(container)}'`;
  writeFileSync(join(folder, "docker"), docker, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}${delimiter}${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const example = new Function("qa", `return (async () => { ${examplesWith("qa.compose(")[0]}\nreturn url; })()`);
  // A lane that fails to start runs no scenario, and still has its project taken down.
  const start = async (qa) => Promise.reject(new Error(await example(qa)));
  const { problems } = await runLane({ name: "stack", description: "", start }, { repoRoot: folder });
  expect(problems).toEqual(["Lane start: http://127.0.0.1:49153"]);
  expect(readFileSync(join(folder, "calls"), "utf8")).toBe("up\nps\nps\ndown\n");
});
