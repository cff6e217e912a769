import { chmodSync, linkSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedKernel } from "../test-workspace.ts";

const open = sharedKernel();

test("makes the missing folders", async () => {
  const { root, value } = open();
  const path = "a/b/c.txt";
  expect(await value("file_write", { path, content: "é\r\n" })).toEqual({ path, size: 4, created: true });
  expect(readFileSync(join(root, path), "utf8")).toBe("é\r\n");
});

test("replaces a file by renaming, and keeps its mode", async () => {
  const { root, value } = open({ "run.sh": "old" });
  chmodSync(join(root, "run.sh"), 0o770);
  linkSync(join(root, "run.sh"), join(root, "../hard-link"));
  expect(await value("file_write", { path: "run.sh", content: "new" })).toMatchObject({ created: false });
  expect(statSync(join(root, "run.sh")).mode & 0o777).toBe(0o770);
  expect(readFileSync(join(root, "../hard-link"), "utf8")).toBe("old");
});

test("parallel writes leave one whole content, and no temporary file", async () => {
  const { root, value } = open();
  await Promise.all([..."abcdef"].map((letter) => value("file_write", { path: "a", content: letter.repeat(600_000) })));
  const content = readFileSync(join(root, "a"));
  expect([content.length, new Set(content).size]).toEqual([600_000, 1]);
  expect(readdirSync(root)).toEqual(["a"]);
});

test("writes bytes from base64", async () => {
  const { root, value } = open();
  await value("file_write", { path: "a", content: "AP8=", encoding: "base64" });
  expect([...readFileSync(join(root, "a"))]).toEqual([0, 255]);
});

test.each([
  [{ path: "a", content: "not base64!", encoding: "base64" }, "not valid base64"],
  [{ path: "src", content: "" }, "is a folder"],
  [{ path: "", content: "" }, "is a folder"],
  [{ path: "new/", content: "" }, "names a folder"],
])("%j is refused, and changes nothing", async (input, cause) => {
  const { root, error } = open({ "src/a": "" });
  expect(await error("file_write", input)).toContain(cause);
  expect(readdirSync(root)).toEqual(["src"]);
});

test("a read-only file is replaced only for the superuser, and stays read-only", async () => {
  const { root, error, value } = open({ a: "old" });
  chmodSync(join(root, "a"), 0o444);
  const input = { path: "a", content: "new" };
  if (process.getuid?.() === 0) expect(await value("file_write", input)).toMatchObject({ created: false });
  else expect(await error("file_write", input)).toContain("permission denied");
  expect(statSync(join(root, "a")).mode & 0o777).toBe(0o444);
});
