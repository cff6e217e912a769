// Every TypeScript and JavaScript block of the docs, against the installed package. A block is a script for the
// sandbox, a whole program, or a fragment that leans on context.d.ts. All are type-checked, and all
// are run but those that need a service of the reader's own, which ../docs-services.test.ts runs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { startStandIn } from "@postern/agent/testing";
import { expect, inject, onTestFinished, test } from "vitest";
import { obtainNatsServer } from "../../scripts/nats-server.ts";
import { credsFor } from "../fixtures/bus-creds.ts";
import { PAGES, tokensOf } from "../markdown.ts";
import { FRAGMENTS } from "./fragments.ts";
import { ENV, run, typeErrors } from "./user.ts";

const home = join(inject("app"), "examples");
const CLI = join(inject("app"), "node_modules/.bin/postern");

// Each page has a folder. A block is named by its first line, as in `// bot.ts`, or else by its place.
const blocks = PAGES.flatMap((page) =>
  tokensOf(page, "code")
    .filter(({ lang }) => /^(tsx?|typescript|js|javascript)\b/.test(lang))
    .map(({ text }, n) => ({
      file: join(basename(page, ".md"), /^\/\/ (\S+\.ts)\n/.exec(text)?.[1] ?? `${n + 1}.ts`),
      text,
      isScript: /await (Fictions|MCP|Petstore|tools)\./.test(text) && !/^import /m.test(text),
    })),
);
for (const { file, text, isScript } of blocks) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), isScript ? `export async function script() { ${text}\n}` : `${text}\nexport {};`);
}

const modules = blocks.filter(({ isScript }) => !isScript);
const errorsAlone = await typeErrors(
  home,
  modules.map(({ file }) => file),
  "--lib",
  "esnext",
  "--skipLibCheck",
);
const lacksNames = (file) => errorsAlone.some((error) => error.startsWith(file) && error.includes("Cannot find name"));
const programs = modules
  .filter(({ file, text }) => /^import /m.test(text) && !lacksNames(file))
  .map(({ file }) => file);
const fragments = modules.map(({ file }) => file).filter((file) => !programs.includes(file));
const LOOSE = [
  "--lib",
  "esnext",
  "--skipLibCheck",
  "--noImplicitAny",
  "false",
  "--useUnknownInCatchVariables",
  "false",
];

const folderOf = (file) => dirname(join(home, file));
const node = (file, env) => run(folderOf(file), process.execPath, [basename(file)], env);
const postern = (file, ...args) => run(folderOf(file), CLI, args);

/** Starts a process that runs until the test ends, and gives its first line that matches. */
async function lineOf(file, args, pattern, env) {
  const child = spawn(process.execPath, args, { cwd: folderOf(file), env: { ...ENV, ...env } });
  const closed = once(child, "close");
  onTestFinished(() => child.kill() && closed);
  const printed = [];
  return new Promise((resolve, reject) => {
    for (const input of [child.stdout, child.stderr])
      createInterface({ input }).on("line", (line) => (pattern.test(line) ? resolve(line) : printed.push(line)));
    closed.then(() => reject(new Error(printed.join("\n"))));
  });
}

async function modelEnv() {
  const model = await startStandIn({ respond: () => "No file does." });
  onTestFinished(() => model.close());
  const { baseUrl, apiKey, model: name } = model.connection;
  // With a key and no address, the agent would call OpenAI itself.
  expect(new URL(baseUrl).hostname).toBe("127.0.0.1");
  return { OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: apiKey, OPENAI_MODEL: name };
}

const serve = (file, env, ...flags) => lineOf(file, [CLI, "serve", "--port", "0", ...flags], /^Serving /, env);

/** How a program is started, where `node` is not enough, and what it prints. Any other must only end without an error. */
const RUNS = {
  "README/1.ts": [node, "A plan: 40 × cancel\n40\n"],
  "plugins/1.ts": [node, "{ refunded: 20 }"],
  "plugins/2.ts": [node, "Ticket 1"],
  "embedding/1.ts": [node, "finalStatus: 'preproduction'"],
  "preview/1.ts": [node, "failed completed"],
  "bus-permissions/1.ts": [node, "matrix-bot"],
  "agent/1.ts": [async (file) => node(file, await modelEnv()), "No file does."],
  "chat-client/1.ts": [
    (file) =>
      modelEnv()
        .then((env) => serve(file, env))
        .then(() => node(file)),
    "No file does.",
  ],
  "evaluation/stock.eval.ts": [(file) => postern(file, "eval", "--suite", "stock.eval.ts"), "restock"],
  "qa/postern.config.ts": [(file) => postern(file, "qa", "webhook"), "9 passed, 0 failed"],
  "qa/bot.ts": "qa/postern.config.ts starts it",
  "workspace/1.ts": [
    (file) => {
      mkdirSync(join(folderOf(file), "project"));
      writeFileSync(join(folderOf(file), "project/a.ts"), "\n// TODO");
      return node(file);
    },
    "a.ts:2",
  ],
  "cluster/1.ts": [
    (file) => {
      writeFileSync(join(folderOf(file), "kernel.creds"), credsFor());
      return node(file);
    },
    "",
  ],
  "bus/1.ts": [
    async (file) => {
      await postern(file, "init");
      await postern(file, "run", "scripts/orders.ts");
      await serve(file, { POSTERN_NATS_SERVER: obtainNatsServer() }, "--nats", "local");
      return lineOf(file, [basename(file)], /./);
    },
    "shop_list_orders true",
  ],
};

// docs/cli.md's config imports the plugin that `init` writes.
test.beforeAll(() => postern("cli/1.ts", "init"));
writeFileSync(join(home, "postern.config.json"), JSON.stringify({ plugins: ["fictions"] }));
copyFileSync(join(import.meta.dirname, "context.ts"), join(home, "real-context.ts"));

test("whole programs pass a strict compiler", async () => {
  expect(programs).toEqual(expect.arrayContaining(Object.keys(RUNS)));
  expect(await typeErrors(home, programs, "--lib", "esnext", "--skipLibCheck")).toEqual([]);
});

test("fragments pass the compiler in their context", async () => {
  expect(fragments).toEqual(expect.arrayContaining(Object.keys(FRAGMENTS)));
  copyFileSync(join(import.meta.dirname, "context.d.ts"), join(home, "context.d.ts"));
  expect(await typeErrors(home, ["context.d.ts", ...fragments], ...LOOSE)).toEqual([]);
});

test("scripts pass the compiler, with the declarations that a model gets for Fictions", async () => {
  // What the other two hold depends on the reader's servers.
  writeFileSync(
    join(home, "scripts.d.ts"),
    `${await run(home, CLI, ["tools", "--types"])}\ndeclare const MCP: any, Petstore: any;`,
  );
  const scripts = blocks.filter(({ isScript }) => isScript).map(({ file }) => file);
  expect(await typeErrors(home, ["scripts.d.ts", ...scripts], ...LOOSE)).toEqual([]);
});

test.each(programs.filter((file) => typeof RUNS[file] !== "string"))("%s runs", async (file) => {
  const [start, printed] = RUNS[file] ?? [node, ""];
  expect(await start(file)).toContain(printed);
});

const textOf = (file) => blocks.find((block) => block.file === file).text;

test.concurrent.each(fragments.filter((file) => typeof FRAGMENTS[file] !== "string"))(
  "%s runs in its context",
  async (file) => {
    const { before = "", after = "", replace: [old, anew] = ["", ""], prints = "" } = FRAGMENTS[file] ?? {};
    expect(textOf(file)).toMatch(old);
    // Each has a folder of its own, where it may make a data folder.
    const whole = join(file.replace(/\.ts$/, ""), "whole.ts");
    mkdirSync(folderOf(whole));
    writeFileSync(join(folderOf(whole), "kernel.creds"), credsFor());
    const parts = [
      'import "../../real-context.ts";',
      before,
      textOf(file).replace(old, anew),
      after,
      "process.exit();",
    ];
    writeFileSync(join(home, whole), parts.join("\n"));
    expect(await node(whole, { POSTERN_NATS_SERVER: obtainNatsServer() })).toContain(prints);
  },
);

test.each(blocks.filter(({ isScript, text }) => isScript && !/MCP|Petstore/.test(text)))(
  "$file runs as a script",
  async ({ text }) => {
    writeFileSync(join(home, "script.txt"), text);
    expect(JSON.parse(await run(home, CLI, ["run", "--json", "script.txt"])).status).toBe("completed");
  },
);
