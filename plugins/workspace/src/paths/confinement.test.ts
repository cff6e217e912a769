import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plant, sharedKernel, type Tree } from "../test-workspace.ts";

const open = sharedKernel();

const tree: Tree = {
  "src/a.txt": "inside",
  "../root-other/secret.txt": "outside",
  "to-file": { link: "../root-other/secret.txt" },
  "to-folder": { link: "../root-other" },
  chain: { link: "to-file" },
  dangling: { link: "../root-other/new.txt" },
  "dangling-folder": { link: "../root-other/new" },
  loop: { link: "loop" },
  alias: { link: "src" },
};

test.each([
  ["..", "outside the workspace"],
  ["../root-other/secret.txt", "outside the workspace"],
  ["src/../../root-other/secret.txt", "outside the workspace"],
  ["to-file", "outside the workspace"],
  ["chain", "outside the workspace"],
  ["to-folder/secret.txt", "outside the workspace"],
  ["to-folder/missing/new.txt", "outside the workspace"],
  ["dangling", "outside the workspace"],
  ["dangling-folder/new.txt", "outside the workspace"],
  ["loop", "loop of symbolic links"],
  ["loop/a", "loop of symbolic links"],
  ["src/a.txt\0.png", "NUL"],
])("no tool reaches %j", async (path, cause) => {
  const { root, error } = open(tree);
  for (const tool of ["file_read", "list_dir", "file_search"]) expect(await error(tool, { path })).toContain(cause);
  expect(await error("file_write", { path, content: "changed" })).toContain(cause);
  expect(await error("shell_exec_safe", { command: "true", cwd: path })).toContain(cause);
  expect(readdirSync(join(root, "../root-other"))).toEqual(["secret.txt"]);
  expect(readFileSync(join(root, "../root-other/secret.txt"), "utf8")).toBe("outside");
});

test("an absolute path gets the same answer inside and outside the root", async () => {
  const { root, error } = open(tree);
  for (const path of [join(root, "src/a.txt"), `${root}-other/secret.txt`]) {
    expect(await error("file_read", { path })).toContain("Absolute paths are refused");
  }
});

test("a search follows no link", async () => {
  const { value } = open(tree);
  expect((await value("file_search", { text: "side" })).matches).toEqual([
    { path: "src/a.txt", line: 1, text: "inside" },
  ]);
});

test("links and dots that stay inside work", async () => {
  const { root, value } = open({ ...tree, "..name": "dots", pending: { link: "src/new/b.txt" } });
  plant(root, { absolute: { link: join(root, "src/a.txt") } });
  for (const path of ["alias/a.txt", "absolute", "./src/../src//a.txt"]) {
    expect(await value("file_read", { path })).toMatchObject({ content: "inside" });
  }
  expect(await value("file_read", { path: "..name" })).toMatchObject({ content: "dots" });

  await value("file_write", { path: "pending", content: "new" });
  expect(lstatSync(join(root, "pending")).isSymbolicLink()).toBe(true);
  expect(existsSync(join(root, "src/new/b.txt"))).toBe(true);
});

test("the system's errors name only the script's path", async () => {
  const { error } = open(tree);
  expect(await error("file_read", { path: "src/b.txt" })).toContain('"src/b.txt" does not exist.');
  expect(await error("file_write", { path: "src/a.txt/b", content: "" })).toContain("a file where a folder should be");
  expect(await error("file_read", { path: "x".repeat(300) })).toContain("too long");
});
