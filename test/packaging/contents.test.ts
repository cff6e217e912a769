// What the installed package exports, and what its files import.
import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { parse } from "@babel/parser";
import { traverseFast } from "@babel/types";
import { describe, expect, inject, test } from "vitest";
import { PAGES, tokensOf } from "../markdown.ts";

const folder = join(inject("app"), "node_modules/postern");
const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([path, target]) => ({ entry: `postern${path.slice(1)}`, ...target }));

function programOf(file) {
  const plugins = file.endsWith(".d.ts") ? [["typescript", { dts: true }]] : [];
  return parse(readFileSync(join(folder, file), "utf8"), { sourceType: "unambiguous", errorRecovery: true, plugins })
    .program;
}

describe("exports", () => {
  const PAGE = "docs/exports.md";
  const namesIn = ({ tokens }) => tokens.filter(({ type }) => type === "codespan").map(({ text }) => text);
  const [{ rows }] = tokensOf(PAGE, "table");
  const listed = Object.fromEntries(
    rows.map(([entry, values, types]) => [
      entry.text.match(/`(.+)`/)[1],
      { values: namesIn(values).sort(), types: namesIn(types).sort() },
    ]),
  );

  const exportedBy = (file) =>
    programOf(file)
      .body.filter(({ type }) => type === "ExportNamedDeclaration")
      .flatMap(({ declaration, specifiers }) =>
        declaration
          ? (declaration.declarations ?? [declaration]).map(({ id }) => id.name)
          : specifiers.map(({ exported }) => exported.name),
      );

  test(`are exactly those that ${PAGE} lists`, () => {
    const exported = {};
    for (const { entry, types, default: code } of entries) {
      const values = exportedBy(code).sort();
      exported[entry] = { values, types: [...new Set(exportedBy(types)).difference(new Set(values))].sort() };
    }
    expect(exported).toEqual(listed);
  });

  test("that are values are each explained beyond that list", () => {
    const words = PAGES.flatMap((page) => tokensOf(page, "code", "codespan")).flatMap(({ text }) => text.split(/\W+/));
    const values = Object.values(listed).flatMap(({ values }) => values);
    const count = (list, name) => list.filter((word) => word === name).length;
    expect(values.filter((name) => count(words, name) <= count(values, name))).toEqual([]);
  });
});

describe("imports", () => {
  function importsOf(file) {
    const found = [];
    traverseFast(programOf(file), (node) => {
      // require(…), createRequire(…)(…) and process.getBuiltinModule(…), besides the forms of import.
      const { callee } = node;
      const loader = callee?.name ?? callee?.callee?.name ?? callee?.property?.name;
      const source = /^(require|createRequire|getBuiltinModule)$/.test(loader) ? node.arguments[0] : node.source;
      if (source?.type === "StringLiteral") found.push(source.value);
    });
    return found;
  }
  const isLibrary = (name) => !name.startsWith(".") && !isBuiltin(name);
  const packageOf = (name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0];

  /** All that the file loads, at once or later, short of what libraries load. */
  function reachedFrom(file) {
    const reached = new Set([join(file)]);
    for (const from of reached) {
      if (!from.startsWith("dist/")) continue;
      for (const name of importsOf(from)) reached.add(name.startsWith(".") ? join(dirname(from), name) : name);
    }
    return [...reached];
  }

  test("name the package's dependencies and peers, and no others", () => {
    // The compiler names optional modules of its own, which the checker never makes it load.
    const files = globSync("{dist,sandbox/dist}/*.{js,cjs,d.ts}", {
      cwd: folder,
      exclude: ["dist/check-typescript-*"],
    });
    const imported = new Set(files.flatMap(importsOf).filter(isLibrary).map(packageOf));
    // swagger-parser has it as a peer, which not every package manager installs unasked.
    imported.add("openapi-types");
    expect([...imported].sort()).toEqual(
      Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).sort(),
    );
  });

  test.each([
    ["./client", ["@nats-io/jetstream", "@nats-io/transport-node"]],
    ["./chat-client", ["ws"]],
  ])("of %s reach no kernel, and only its transport", (path, libraries) => {
    const kernel = reachedFrom(manifest.exports["."].default);
    const reached = reachedFrom(manifest.exports[path].default).filter((name) => !name.startsWith("dist/"));
    expect(kernel).toContain("node:sqlite");
    expect(reached).not.toContain("node:sqlite");
    expect(reached.filter(isLibrary).sort()).toEqual(libraries);
  });
});
