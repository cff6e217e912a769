import { describe, expect, test } from "vitest";
import { createProject } from "../harness.ts";

const PLUGIN = `import { definePlugin, Type } from "postern";
  export default definePlugin({
    id: "greeter",
    config: Type.Object({ word: Type.String({ default: "hello" }) }),
    setup(ctx, { word }) {
      ctx.tool({ name: "greet", description: word, input: Type.Object({}), effect: "read", execute: () => word });
    },
  });`;
const CONFIG = `import { defineConfig } from "postern";
  import { fictions } from "postern/fictions";
  import greeter from "./greeter.js";
  export default defineConfig({ plugins: [greeter, fictions()] });`;

describe.concurrent("the config", { timeout: 30_000 }, () => {
  test("sets the memory limit, though the sandbox starts before it is read", async (context) => {
    const project = createProject(context, {
      "small.json": '{ "limits": { "memoryMb": 16 } }',
      "large.js": "new Uint8Array(4e7).length",
    });
    expect(await project.run("postern run large.js")).toMatchObject({ code: 0, stdout: "40000000\n" });
    expect((await project.run("postern run large.js --config small.json")).stderr).toContain("memory_limit");
  });

  test.for([
    ["ts", "{}"],
    ["ts", '{ "type": "commonjs" }'],
    ["js", "{}"],
    ["js", '{ "type": "commonjs" }'],
    ["mjs", '{ "type": "module" }'],
  ])("loads as .%s beside package.json %s, silently, with postern not installed", async ([kind, manifest], context) => {
    const project = createProject(context, {
      "package.json": manifest as string,
      [`postern.config.${kind}`]: CONFIG,
      "greeter.ts": `${PLUGIN} const typed: number = 1;`,
    });
    expect(await project.run("postern tools")).toEqual({ code: 0, stdout: expect.stringMatching(/greet/), stderr: "" });
  });

  test("loads as CommonJS", async (context) => {
    const config = 'module.exports = require("postern").defineConfig({ plugins: [] });';
    const { stdout } = await createProject(context, { "postern.config.js": config }).run("postern tools");
    expect(stdout).toContain("There are no tools");
  });

  test("loads as JSON the way editors save it, with paths from its own folder", async (context) => {
    const project = createProject(context, {
      "app/my.json": `\uFEFF{\r\n // comment\r\n "dataDir": "state",\r\n "plugins": [["workspace", { "root": "files" }],
        ["./greeter.ts", { "word": "ahoy" }], ["maker", { "id": "made" }], "postern/fictions",],\r\n}`,
      "app/greeter.ts": PLUGIN,
      "app/files/inside.txt": "",
      "app/node_modules/maker/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
      "app/node_modules/maker/main.js": "export default ({ id }) => ({ id, setup() {} });",
    });
    const code = 'return [await tools.greet({}), await tools.list_dir({ path: "." }), typeof Fictions];';
    const { stdout } = await project.run("postern run - --config app/my.json && ls -d app/state", code);
    expect(stdout).toMatch(/ahoy.*inside\.txt.*object.*app\/state/s);
  });

  test.for([
    ["json", '{ "plugins": ["./greeter.ts"] }'],
    ["ts", CONFIG],
    ["js", 'module.exports = { plugins: [require("./greeter.ts").default] };'],
  ])("loads as .%s in PowerShell's UTF-16, as do its plugin and a script", async ([kind, config], context) => {
    const saved = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`, "utf16le");
    const project = createProject(context, {
      [`postern.config.${kind}`]: saved(config),
      "greeter.ts": saved(PLUGIN),
      "script.ts": saved('return (await tools.greet({})) + " Zoë"'),
    });
    expect(await project.run("postern run script.ts")).toEqual({ code: 0, stdout: "hello Zoë\n", stderr: "" });
  });

  test("cannot be read or planted by a script", async (context) => {
    const project = createProject(context, { "my.json": '{ "plugins": ["workspace"] }' });
    const code = `const settled = await Promise.allSettled([
        tools.file_read({ path: "my.json" }),
        tools.file_write({ path: "postern.config.js", content: "" }),
        tools.file_write({ path: "other.js", content: "" }),
      ]);
      return settled.map(({ status }) => status).join();`;
    const { stdout } = await project.run("postern run - --config my.json --allow '*'", code);
    expect(stdout).toBe("rejected,rejected,fulfilled\n");
  });

  test.for<[string, Record<string, string>, RegExp]>([
    ["two files", { ts: "", json: "{}" }, /more than one config.*\.ts.*\.json/],
    ["an empty file", { js: "" }, /is empty/],
    ["no default export", { ts: "export const plugins = [];" }, /no default export/],
    ["broken TypeScript", { ts: "\nexport default { a b };" }, /postern\.config\.ts:2/],
    ["a decorator", { ts: "const d = (it: unknown) => it;\n@d class A {}" }, /postern\.config\.ts:2/],
    ["broken JavaScript", { mjs: "\nexport default { a b };" }, /Unexpected identifier.*postern\.config\.mjs:2/s],
    ["broken JSON", { json: '{\n  "a": 1 "b": 2 }' }, /json:2:10 is not valid JSON: Comma expected/],
    ["curly quotes in JSON", { json: "{ “plugins”: [] }" }, /json:1:3 .* U\+201C is a curly quote/],
    ["curly quotes in TypeScript", { ts: "\nexport default { dataDir: “a” };" }, /ts:2.*U\+201C is a curly quote/s],
    ["a Ctrl-Z in JavaScript", { js: "export default {};\r\n\x1a" }, /js:2.*U\+001A is a Ctrl-Z/s],
    ["a non-breaking space", { json: '{\n\u00a0"plugins": [] }' }, /json:2:1 .* U\+00A0 is a non-breaking/],
    ["a Windows path", { json: String.raw`{ "dataDir": "C:\Users" }` }, /json:1:14 .* In a Windows path/],
    ["a Windows path that parses", { json: String.raw`{ "dataDir": "C:\temp" }` }, /control character.*Windows path/],
    ["a throw", { js: 'throw new Error("no key");\nexport default {};' }, /no key.*postern\.config\.js:1:7/s],
    ["a missing plugin", { json: '{ "plugins": ["./gone.ts"] }' }, /Cannot load \.\/gone\.ts/],
    ["a malformed entry", { json: '{ "plugins": [{ "name": "x" }] }' }, /plugins\[0\] must be/],
    ["an unknown setting", { json: '{ "limits": { "cpu": 1 } }' }, /cpu/],
  ])("with %s gives the cause and no stack", async ([, configs, message], context) => {
    const files = Object.entries(configs).map(([kind, text]) => [`postern.config.${kind}`, text]);
    const { code, stderr } = await createProject(context, Object.fromEntries(files)).run("postern tools");
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/node:internal|\/dist\/|Warning/);
    expect(code).toBe(2);
  });
});
