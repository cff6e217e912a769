import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openHost, scratchFolder } from "./testing/rig.ts";

const fromNpm = (name, ...args) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, "../node_modules/@modelcontextprotocol", name, "dist/index.js"), ...args],
});

test("the filesystem server reads freely when it is trusted, and writes once approved", async () => {
  const folder = realpathSync(scratchFolder());
  const entry = fromNpm("server-filesystem", folder);
  const { kernel, run } = await openHost(
    { servers: { fs: { ...entry, trusted: true }, other: entry } },
    { policy: {} },
  );
  const path = join(folder, "note.txt");
  const asked = [];
  const result = await kernel.exec({
    code: `const path = ${JSON.stringify(path)};
      await MCP.fs.write_file({ path, content: "hello" });
      return [await MCP.fs.readTextFile({ path }), await MCP.other.read_text_file({ path })];`,
    onApproval: ({ tool }) => asked.push(tool) && "allow_once",
  });
  expect(result.value).toEqual([{ content: "hello" }, { content: "hello" }]);
  expect(asked).toEqual(["mcp__fs__write_file", "mcp__other__read_text_file"]);
  expect(readFileSync(path, "utf8")).toBe("hello");
  await expect(run(`await MCP.fs.read_text_file({ path: ${JSON.stringify(`${path}.gone`)} })`)).rejects.toThrow(
    "ENOENT",
  );
});

test("the everything server gives values, images, resources and prompts", async () => {
  const { kernel, plugin, run, warnings } = await openHost({ servers: { all: fromNpm("server-everything") } });
  const value = await run(`
    const [first] = await MCP.all.listResources();
    return {
      sum: await MCP.all["get-sum"]({ a: 1, b: 2 }),
      weather: await MCP.all.getStructuredContent({ location: "Chicago" }),
      image: (await MCP.all.getTinyImage())[1],
      links: await MCP.all.getResourceLinks({ count: 1 }),
      text: typeof (await MCP.all.readResource(first)),
      blob: await MCP.all.readResource({ uri: "demo://resource/dynamic/blob/1" }),
      templates: (await MCP.all.listResourceTemplates()).length,
      prompts: (await MCP.all.listPrompts()).map(({ name }) => name),
      prompt: (await MCP.all.getPrompt({ name: "args-prompt", arguments: { city: "Oslo" } })).messages,
    };`);
  expect(value).toMatchObject({
    sum: "The sum of 1 and 2 is 3.",
    weather: { temperature: expect.any(Number) },
    image: { type: "image", mimeType: "image/png" },
    links: [expect.any(String), { type: "resource_link" }],
    text: "string",
    blob: { type: "file", source: "demo://resource/dynamic/blob/1" },
    templates: 2,
    prompts: expect.arrayContaining(["args-prompt"]),
    prompt: [{ role: "user", content: expect.stringContaining("Oslo") }],
  });
  const [{ payload }] = await kernel.events.list({ type: "artifact" });
  expect((await plugin.readArtifact(payload.uri)).data.toString("latin1", 1, 4)).toBe("PNG");
  expect(warnings()).toEqual([]);
});
