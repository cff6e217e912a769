import { existsSync } from "node:fs";
import { join } from "node:path";
import { testKernel } from "@postern/kernel/testing";
import { expect, onTestFinished, test } from "vitest";
import { workspace } from "../index.ts";
import { plant, scratchFolder, sharedKernel } from "../test-workspace.ts";

const open = sharedKernel();
const openWithOwnList = sharedKernel({ credentialFiles: ["secrets/", "*.token", "!public.token"] });
const scratch = scratchFolder();

test.each([
  ".env",
  "app/.ENV.production",
  ".ssh/known_hosts",
  ".\u017fsh/known_hosts",
  ".ssh/.env.example",
  ".aws/credentials",
  ".npmrc",
  ".netrc",
  ".git-credentials",
  ".git/config",
  ".git/modules/lib/config",
  "certs/server.pem",
  "id_rsa",
  "postern.config.ts",
  "app/Postern.Config.json",
  ".postern/store.db",
])("no file tool reaches %s, by name or through a link", async (secret) => {
  const { value, error } = open({ [secret]: "secret", link: { link: secret } });
  for (const path of [secret, "link"]) {
    for (const tool of ["file_read", "list_dir", "file_search"]) {
      expect(await error(tool, { path })).toContain("no file tool reaches it");
    }
    expect(await error("file_write", { path, content: "" })).toMatch(/no file tool reaches it|\.git can run/);
  }
  expect((await value("file_search", { skipFolders: [] })).matches).toEqual([]);
  expect(JSON.stringify(await value("list_dir", {}))).not.toContain(secret);
});

test.each([".env.example", "environment.ts", "id_rsa.pub", "config", ".gitignore", ".github/ci.yml"])(
  "%s is an ordinary file",
  async (path) => {
    const { value } = open();
    await value("file_write", { path, content: "open" });
    expect(await value("file_read", { path })).toMatchObject({ content: "open" });
  },
);

test.each(["postern.config.mjs", ".postern/x", "new/.postern/x", ".git", "lib/.GIT/hooks/x", ".g\u200cit/x", "link"])(
  "%s cannot be created",
  async (path) => {
    const { root, error } = open({ link: { link: "postern.config.js" } });
    await error("file_write", { path, content: "" });
    expect(existsSync(join(root, path))).toBe(false);
  },
);

test("a link to .git can be read, but opens neither its config nor its hooks", async () => {
  const { value, error } = open({ ".git/HEAD": "main", ".git/config": "secret", repo: { link: ".git" } });
  expect((await value("list_dir", { path: "repo" })).entries).toMatchObject([{ path: "repo/HEAD" }]);
  expect((await value("file_search", { path: "repo", text: "secret" })).matches).toEqual([]);
  expect(await error("file_write", { path: "repo/hooks/pre-commit", content: "" })).toContain(".git can run as code");
});

test("credentialFiles replaces the list, but cannot open the kernel's files", async () => {
  const { value } = openWithOwnList({
    ".env": "",
    "a.token": "",
    "public.token": "",
    "app/secrets/a": "",
    "postern.config.ts": "",
  });
  expect((await value("file_search", {})).matches).toEqual([{ path: ".env" }, { path: "public.token" }]);
});

test("the kernel's data folder and config are out of reach under any name", async () => {
  const root = plant(scratch, {
    "real/settings.ts": "secret",
    "settings.ts": { link: "real/settings.ts" },
    shortcut: { link: "state" },
    "state-notes.txt": "",
  });
  const kernel = await testKernel(workspace({ root }), {
    dataDir: join(root, "state"),
    privatePaths: [join(root, "settings.ts"), join(root, "later.ts")],
  });
  onTestFinished(() => kernel.close());

  const refused = { error: { message: expect.stringContaining("private to Postern") } };
  for (const path of ["state", "STATE/x", "shortcut/x", "settings.ts", "real/settings.ts", "later.ts"]) {
    expect(await kernel.call("file_read", { path })).toMatchObject(refused);
    expect(await kernel.call("file_write", { path, content: "" })).toMatchObject(refused);
  }
  expect(await kernel.call("file_search", {})).toMatchObject({ value: { matches: [{ path: "state-notes.txt" }] } });
});
