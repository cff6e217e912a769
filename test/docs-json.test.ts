// The JSON of the docs, through the code that reads such JSON.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { validated } from "@postern/kernel";
import { ENDPOINTS } from "@postern/protocol/bus";
import { expect, test } from "vitest";
import { readTokens } from "../cli/src/commands/mcp/tokens.ts";
import { loadConfig } from "../cli/src/config/load.ts";
import { directive } from "../plugins/agent/src/loop/directive.ts";
import { declaredServers } from "../plugins/mcp/src/config/files.ts";
import { settingsFrom } from "../plugins/mcp-server/src/http/options.ts";
import { schemaFiles } from "../scripts/schemas.ts";
import { tempFolder } from "./kit.ts";
import { PAGES, tokensOf } from "./markdown.ts";

const CLI = join(import.meta.dirname, "../dist/cli.js");

/** Saves the text in a new folder, beside the other files, and gives its path. */
function saved(name, text, others = {}) {
  const folder = tempFolder();
  for (const [path, content] of Object.entries({ ...others, [name]: text })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content, { mode: 0o600 });
  }
  return join(folder, name);
}

/** For each page, a check of each of its blocks, in order. */
const CHECKS = {
  "docs/agent.md": [
    (text) => {
      const { actions } = directive.read("action", { text }, { action: (_id, tool, input) => ({ tool, input }) });
      expect(actions).toMatchObject([{ tool: "file_read", input: { path: "a.txt" } }]);
    },
  ],
  "docs/cli.md": [
    (text) => {
      const plugin = (id) =>
        `{ id: "${id}", setup: (ctx) => ctx.tool({ name: "${id}_tool", description: "", input: { type: "object" }, execute() {} }) }`;
      const config = saved("postern.config.json", text, {
        "files/a.txt": "",
        "plugins/shop.ts": `export default ${plugin("shop")};`,
        "node_modules/some-package/index.js": `module.exports = () => (${plugin("some")});`,
      });
      const tools = execFileSync(process.execPath, [CLI, "tools", "--config", config], { encoding: "utf8" });
      for (const name of ["fictions_get_title", "file_read", "shop_tool", "some_tool"]) expect(tools).toContain(name);
    },
  ],
  "docs/mcp-server.md": [
    (text) => {
      const servers = declaredServers({ file: saved("mcp.json", text), workspaceFolder: "." }, () => {});
      expect(servers.map(({ name }) => name)).toEqual(["postern", "files"]);
    },
    (text) => {
      const read = (given) => settingsFrom({ tokens: readTokens(saved("mcp-tokens.json", given)) }).tokens;
      expect(read(text.replace(/<.*?>/g, () => crypto.randomUUID()))).toHaveLength(2);
      // Whoever pastes it as it stands must not get a token that anyone can look up.
      expect(() => read(text)).toThrow("at least 16");
    },
  ],
};

const blocks = PAGES.flatMap((page) =>
  tokensOf(page, "code")
    .filter(({ lang }) => lang?.startsWith("json"))
    .map(({ lang, text }, index) => ({ page, index, lang, text })),
);

test.each(blocks)("block $index of $page is read as the page says", async ({ page, index, lang, text }) => {
  if (lang === "json") JSON.parse(text);
  expect(CHECKS[page]?.[index], "Add a check for the new block.").toBeDefined();
  await CHECKS[page][index](text);
});

test("no check has lost its block", () => {
  expect(blocks).toHaveLength(Object.values(CHECKS).flat().length);
});

test("the plugin entries in prose make plugins", async () => {
  const entries = PAGES.flatMap((page) => tokensOf(page, "codespan")).filter(({ text }) => /^\["\w+", \{/.test(text));
  const config = saved("postern.config.json", `{ "plugins": [${entries.map(({ text }) => text)}] }`);
  const { plugins } = (await loadConfig({ config })).options;
  expect(plugins.map(({ id }) => id)).toEqual(expect.arrayContaining(["nats", "mcp", "openapi:petstore"]));
});

test("the bus's exchanges fit its schemas, and its refusals are the real ones", () => {
  const shown = PAGES.flatMap((page) => tokensOf(page, "code")).map(({ text }) => text);
  const exchanges = [...shown.join("\n").matchAll(/^> postern\.(\S+) +(.*)\n< (.*)$/gm)];
  expect(exchanges.length).toBeGreaterThan(1);
  const schemas = schemaFiles();
  for (const [, subject, request, reply] of exchanges) {
    const name = Object.keys(ENDPOINTS).find((it) => `${subject}.`.startsWith(`${it}.`));
    const { error } = validated(JSON.parse(schemas[`${name}.reply.json`]), JSON.parse(reply), "reply");
    const read = () => validated(ENDPOINTS[name].request, JSON.parse(request), "request");
    if (error === undefined) read();
    else expect(read).toThrow(expect.objectContaining(error));
  }
});
