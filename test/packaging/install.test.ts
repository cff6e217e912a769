// Installs the last commit as a user would, in an empty folder outside the checkout.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const root = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "postern-install-"));
// pnpm passes its own settings to a script, and npm must not take them for the user's.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_|^INIT_CWD$/.test(name)));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

function firstExample(page) {
  return /```ts\n(.*?)```/s.exec(readFileSync(join(root, page), "utf8"))[1];
}

async function packed() {
  const clone = join(scratch, "clone");
  await run(scratch, "git", "clone", "--quiet", root, clone);
  await run(clone, "pnpm", "install", "--frozen-lockfile", "--ignore-scripts");
  return join(clone, (await run(clone, "npm", "pack", "--silent")).trim().split("\n").at(-1));
}

describe.each([
  ["tarball", packed],
  ["git", async () => `git+file://${root}`],
])("the package installed from %s", (kind, source) => {
  const app = join(scratch, kind);

  beforeAll(async () => {
    mkdirSync(app);
    writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module" }));
    await run(app, "npm", "install", "--prefer-offline", await source(), "@types/node@24");
  });

  test.each([
    ["README.md", "A plan: 40 × cancel\n40\n"],
    ["docs/preview.md", "failed completed"],
    ["docs/plugins.md", "{ refunded: 20 }"],
    ["docs/embedding.md", "finalStatus: 'preproduction'"],
  ])("runs the first example of %s, which passes strict type checks", async (page, printed) => {
    writeFileSync(join(app, "example.ts"), firstExample(page));
    expect(await run(app, process.execPath, "example.ts")).toContain(printed);
    const options = ["--noEmit", "--strict", "--module", "nodenext", "--types", "node"];
    await run(app, join(root, "node_modules/.bin/tsc"), ...options, "example.ts");
  });

  test("has the command", async () => {
    expect(await run(app, join(app, "node_modules/.bin/postern"), "demo")).toContain("NM-12");
  });

  test("passes its QA lane", async () => {
    expect(await run(app, join(app, "node_modules/.bin/postern"), "qa", "gateway")).toContain("9 passed, 0 failed");
  });

  test("loads each entry that needs no optional peer, and has types for all", async () => {
    const { exports } = JSON.parse(readFileSync(join(app, "node_modules/postern/package.json"), "utf8"));
    const entries = Object.entries(exports).filter(([, target]) => target.types);
    for (const [, { types }] of entries)
      expect(readFileSync(join(app, "node_modules/postern", types), "utf8")).toContain("export");
    const names = entries.map(([path]) => `postern${path.slice(1)}`).filter((name) => !/ai-sdk|otel/.test(name));
    await run(
      app,
      process.execPath,
      "--input-type=module",
      "--eval",
      names.map((name) => `import "${name}";`).join(""),
    );
  });
});
