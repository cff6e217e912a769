import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sharedKernel } from "../test-workspace.ts";

const open = sharedKernel({ maxReadBytes: 200_000 });

test("drops a byte-order mark and keeps line ends", async () => {
  const { value } = open({ "a.csv": "\ufeffa\r\nb\r\n", empty: "" });
  expect(await value("file_read", { path: "a.csv" })).toEqual({ path: "a.csv", content: "a\r\nb\r\n", size: 9 });
  expect(await value("file_read", { path: "empty" })).toMatchObject({ content: "" });
});

test("a character that spans two chunks is read whole", async () => {
  const content = "€".repeat(50_000);
  expect((await open({ a: content }).value("file_read", { path: "a" })).content).toBe(content);
});

test("a file over the cap is refused whole, and can be read in ranges", async () => {
  const content = Array.from({ length: 50_000 }, (_, index) => `line ${index + 1}\n`).join("");
  const { value, error } = open({ log: content });
  expect(await error("file_read", { path: "log" })).toMatch(/over the limit of 200000.*startLine/);
  expect(await value("file_read", { path: "log", startLine: 40_000, endLine: 40_001 })).toMatchObject({
    content: "line 40000\nline 40001\n",
    nextLine: 40_002,
  });

  const parts: string[] = [];
  for (let startLine = 1; startLine;) {
    const part = await value("file_read", { path: "log", startLine });
    parts.push(part.content);
    startLine = part.nextLine;
  }
  expect(parts).toHaveLength(3);
  expect(parts.join("")).toBe(content);
});

test.each([
  ["binary", Buffer.from([1, 0, 2])],
  ["Latin-1", Buffer.from("café au lait", "latin1")],
  ["UTF-16", Buffer.from("\ufefftext", "utf16le")],
  ["a cut character", Buffer.from("€").subarray(0, 2)],
])("%s is refused as text, and can be had as base64", async (_, bytes) => {
  const { value, error } = open({ a: bytes });
  expect(await error("file_read", { path: "a" })).toMatch(/"a" is not utf-8 text.*base64/);
  expect((await value("file_read", { path: "a", encoding: "base64" })).content).toBe(bytes.toString("base64"));
});

test.each([
  ["utf-16le", Buffer.from("\ufeffé€", "utf16le")],
  ["windows-1252", Buffer.from([0xe9, 0x80])],
])("reads %s on request", async (encoding, bytes) => {
  expect((await open({ a: bytes }).value("file_read", { path: "a", encoding })).content).toBe("é€");
});

test.each([
  [{ path: "." }, "is a folder"],
  [{ path: "a", startLine: 3, endLine: 2 }, "before startLine"],
  [{ path: "a", startLine: 1, encoding: "base64" }, "range of lines"],
  [{ path: "a", encoding: "klingon" }, "Unknown encoding"],
  [{ path: "a", lines: 3 }, "lines"],
  [{ path: "wide", startLine: 1 }, "in line 1 alone"],
])("%j is refused, with the cause", async (input, cause) => {
  expect(await open({ a: "a", wide: "x".repeat(200_001) }).error("file_read", input)).toContain(cause);
});

test("a FIFO hangs no tool", async () => {
  const { root, value, error } = open();
  execFileSync("mkfifo", [join(root, "pipe")]);
  expect(await error("file_read", { path: "pipe" })).toContain("not a regular file");
  expect(await error("file_write", { path: "pipe", content: "" })).toContain("not a regular file");
  expect(await error("file_search", { path: "pipe", text: "a" })).toContain("not a regular file");
  expect(await error("list_dir", { path: "pipe" })).toContain("not a folder");
  expect((await value("file_search", { text: "a" })).matches).toEqual([]);
});
