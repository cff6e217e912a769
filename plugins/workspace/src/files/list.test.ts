import { expect, test } from "vitest";
import { sharedKernel } from "../test-workspace.ts";

const open = sharedKernel();

test("lists entries by name, with their types and sizes", async () => {
  const { value } = open({ "src/b.txt": "four", "src/a/c.txt": "", "src/link": { link: "missing" } });
  expect(await value("list_dir", { path: "src/" })).toEqual({
    path: "src",
    entries: [
      { name: "a", path: "src/a", type: "directory" },
      { name: "b.txt", path: "src/b.txt", type: "file", size: 4 },
      { name: "link", path: "src/link", type: "symlink" },
    ],
    truncated: false,
  });
});

test("a large folder comes in pages", async () => {
  const { value } = open(Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [1000 + index, ""])));
  const { entries, truncated } = await value("list_dir", {});
  expect([entries.length, truncated]).toEqual([2000, true]);
  expect(await value("list_dir", { offset: 2000 })).toMatchObject({ entries: [{ name: "3000" }], truncated: false });
});
