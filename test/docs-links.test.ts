import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import { expect, test } from "vitest";
import { PAGES, tokensOf } from "./markdown.ts";

const linksOf = (page) =>
  tokensOf(page, "link", "image")
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { href, anchor, file: path ? join(dirname(page), path) : page };
    });

function anchorsOf(page) {
  const slugger = new GithubSlugger();
  return tokensOf(page, "heading").map(({ text }) => slugger.slug(text));
}

test.each(PAGES)("the links of %s lead to files and headings that exist", (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) =>
      !existsSync(join(import.meta.dirname, "..", file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test("the README links to every page", () => {
  const linked = new Set(linksOf("README.md").map(({ file }) => file));
  expect(PAGES.slice(1).filter((page) => !linked.has(page))).toEqual([]);
});
