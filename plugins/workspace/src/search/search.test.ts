import { expect, test } from "vitest";
import { Confinement } from "../paths/confinement.ts";
import { sharedKernel } from "../test-workspace.ts";
import { search } from "./search.ts";

const open = sharedKernel();

const tree = {
  "README.md": "\ufeffTODO: write\r\n",
  "src/a.ts": "let a;\n// TODO (a+)+$\n",
  "src/deep/b.ts": "// todo\n",
  "node_modules/c/c.ts": "// TODO\n",
};

test.each([
  [{}, ["README.md", "src/a.ts", "src/deep/b.ts"]],
  [{ glob: "*.ts" }, ["src/a.ts", "src/deep/b.ts"]],
  [{ glob: "deep/*", path: "src" }, ["src/deep/b.ts"]],
  [{ glob: "readme.*", ignoreCase: true }, ["README.md"]],
  [{ glob: "*.ts", text: "TODO" }, ["src/a.ts"]],
  [{ glob: "*.ts", text: "TODO", ignoreCase: true }, ["src/a.ts", "src/deep/b.ts"]],
  [{ text: "(a+)+$" }, ["src/a.ts"]],
  [{ text: "TODO", path: "src/a.ts" }, ["src/a.ts"]],
  [{ text: "TODO", path: "node_modules" }, ["node_modules/c/c.ts"]],
  [{ glob: "*.ts", skipFolders: ["src"] }, ["node_modules/c/c.ts"]],
])("%j finds %j", async (input, paths) => {
  expect((await open(tree).value("file_search", input)).matches).toMatchObject(paths.map((path) => ({ path })));
});

test("gives each line with its number, and lists the files that are not text", async () => {
  const { value } = open({ ...tree, "a.bin": "TODO\0", "b.txt": Buffer.from("TODO é.", "latin1") });
  expect(await value("file_search", { text: "TODO" })).toEqual({
    matches: [
      { path: "README.md", line: 1, text: "TODO: write" },
      { path: "src/a.ts", line: 2, text: "// TODO (a+)+$" },
    ],
    truncated: false,
    skipped: { count: 2, paths: ["a.bin", "b.txt"] },
  });
});

test.each([
  [5, true],
  [6, false],
])("with maxResults %i of 6, truncated is %s", async (maxResults, truncated) => {
  const result = await open({ a: "x\nx\nx", b: "x\nx\nx" }).value("file_search", { text: "x", maxResults });
  expect([result.matches.length, result.truncated]).toEqual([maxResults, truncated]);
});

test("text that spans lines is refused, not missed", async () => {
  expect(await open(tree).error("file_search", { text: "a;\n//" })).toContain("cannot span lines");
});

test.each([{ glob: "*.ts" }, { text: "TODO" }])("a search for %j stops when its signal aborts", async (input) => {
  const { root } = open(tree);
  const controller = new AbortController();
  const abortOnFirstEntry = () => void controller.abort(new Error("Stop."));
  const confinement = new Confinement(root, [], abortOnFirstEntry);
  await expect(search({ path: ".", real: root }, confinement, input, controller.signal)).rejects.toThrow();
});
