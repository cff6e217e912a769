// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config files write variables this way
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { workspace } from "@postern/workspace";
import { afterEach, expect, test, vi } from "vitest";
import { mcp } from "../index.ts";
import { openHost, scratchFolder } from "../testing/rig.ts";
import { declaredServers } from "./files.ts";
import { resolveServer } from "./resolve.ts";

afterEach(() => vi.unstubAllEnvs());

function addresses(options) {
  const declared = declaredServers({ workspaceFolder: ".", ...options }, () => {});
  return Object.fromEntries(declared.map((it) => [it.name, resolveServer(it, () => {}).address]));
}

function project(files) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const block = { a: { command: "x", alwaysAllow: [], timeout: 60, env: null }, off: { disabled: true } };

test.each([
  ["the block", block],
  ["a whole file", { mcpServers: block, globalShortcut: "" }],
  ["VS Code's file", { servers: block, inputs: [] }],
  ["VS Code's settings", { "editor.tabSize": 2, mcp: { servers: block } }],
  ["a file's text", `// mine\n${JSON.stringify({ mcpServers: block })}`],
])("servers may be %s", (_, servers) => {
  expect(Object.keys(addresses({ servers }))).toEqual(["a"]);
});

test("a server may be named like a wrapper", () => {
  const servers = { servers: { command: "x" }, mcp: { url: "http://127.0.0.1/mcp" } };
  expect(Object.keys(addresses({ servers }))).toEqual(["servers", "mcp"]);
});

test("a file may have comments, trailing commas, a BOM and CRLF, and its variables are filled in", () => {
  vi.stubEnv("T_KEY", "k$&${T_KEY}");
  vi.stubEnv("T_EMPTY", "");
  const text = `\uFEFF{ // mine
    "servers": { "a": {
      "command": "\${userHome}/x", "cwd": "sub", "envFile": "\${workspaceFolder}/sub/vars",
      "args": ["\${T_KEY}", "\${env:T_KEY}", "\${T_EMPTY:-b:c}", "\${env:T_NONE:-}", "\${FILE}", "\${1}", 8,],
      "env": { "PORT": 80, "BOTH": "entry" }, /* done */ }, }, }`.replaceAll("\n", "\r\n");
  const folder = project({ ".vscode/mcp.json": text, "sub/vars": "\uFEFFFILE='f f'\r\nBOTH=file\r\n" });
  expect(addresses({ file: join(folder, ".vscode/mcp.json") }).a).toEqual({
    kind: "stdio",
    command: `${homedir()}/x`,
    cwd: join(folder, "sub"),
    args: ["k$&${T_KEY}", "k$&${T_KEY}", "b:c", "", "f f", "${1}", "8"],
    env: { FILE: "f f", BOTH: "entry", PORT: "80" },
  });
});

test.each([
  ["in UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["with lines that end in CR", (text) => text.replaceAll("\n", "\r")],
])("a file and its envFile may be saved %s", (_, save) => {
  const servers = '{ "a": {\n"command": "x", "envFile": "vars" } }';
  const workspaceFolder = project({ "m.json": save(servers), vars: save("A=1\n# A note\nB=café\n") });
  expect(addresses({ workspaceFolder, file: "m.json" }).a.env).toEqual({ A: "1", B: "café" });
});

test("an entry in servers replaces or disables the file's", () => {
  const workspaceFolder = project({ "m.json": '{ "a": { "command": "x" }, "b": { "command": "x" } }' });
  const servers = { a: { command: "y" }, b: { disabled: true } };
  expect(addresses({ workspaceFolder, file: "m.json", servers })).toEqual({ a: expect.objectContaining(servers.a) });
});

test.each([
  [{ file: "no-such.json" }, /Cannot read .*no-such\.json/],
  [{ servers: '{\n "a": { "env": { "K": hunter2 } } }' }, /^mcp servers:2:23 is not valid JSON: Invalid symbol\.$/],
  [{ servers: '{ "a": { "command": "C:\\Users\\x.exe" } }' }, /1:21 is not valid JSON: .*In a Windows path/],
  [{ servers: "{ “a”: {} }" }, /1:3 is not valid JSON: U\+201C is a curly quote/],
  [{ servers: { globalShortcut: "", preferences: {} } }, /lists no servers.*"mcpServers"/],
  [{ servers: { a: {} } }, /"a" needs a "command" or a "url"/],
  [{ servers: { a: { command: "x", args: "-y" } } }, /"a".*args must be array/],
  [{ servers: { a: { command: "x", trusted: "no" } } }, /"a".*trusted must be boolean/],
])("a config that cannot be read is an error: %j", (options, message) => {
  expect(() => addresses(options)).toThrow(message);
});

test("a filter leaves servers out", () => {
  const servers = { a: { command: "x" }, b: { command: "y" }, c: { command: "y" } };
  const filter = (name, { command }) => name !== "c" && command === "y";
  expect(Object.keys(addresses({ servers, filter }))).toEqual(["b"]);
});

test("an unknown option is an error", () => {
  expect(() => mcp({ server: {} })).toThrow(/did you mean .?servers/);
});

test("a server that needs what this machine lacks is left out, with the reason", async () => {
  const { warnings } = await openHost({
    servers: {
      a: { command: "x", env: { KEY: "${T_NONE}" } },
      b: { url: "http://127.0.0.1/mcp", headers: { Key: "${input:api-key}" } },
      c: { command: "x", cwd: "no-such-folder" },
      d: { type: "ws", url: "ws://127.0.0.1" },
    },
  });
  const reasons = [/"a".*env\.KEY.*T_NONE.*not set/, /"b".*input:api-key.*env:NAME/, /"c".*not a folder/, /"d".*"ws"/];
  expect(warnings()).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
});

test("the workspace's tools cannot reach the file or an envFile", async () => {
  const entry = { command: "${T_NONE}", envFile: "vars.txt" };
  const root = project({ "m.json": JSON.stringify({ a: entry }), "vars.txt": "A=1", "other.txt": "" });
  const { kernel } = await openHost({ workspaceFolder: root, file: "m.json" }, { plugins: [workspace({ root })] });
  const statuses = [];
  for (const path of ["m.json", "vars.txt", "other.txt"])
    statuses.push((await kernel.call("file_read", { path })).status);
  expect(statuses).toEqual(["failed", "failed", "completed"]);
});
