// Each `postern` command line in the docs, through the command's own parser.
import { expect, test } from "vitest";
import { createProgram } from "../cli/src/program.ts";
import { PAGES, tokensOf } from "./markdown.ts";

/** The lines of shell blocks, and commands in prose. A word in brackets is optional, and `<id>` is any value. */
function commandsOf(page) {
  return tokensOf(page, "code", "codespan")
    .filter(({ type, lang }) => type === "codespan" || lang === "sh")
    .flatMap(({ type, text }) =>
      [...text.matchAll(/^(?:\w+=\S+ |npx |\.\/x )*postern ([a-z][^#|\n]*)/gm)].map(([, line]) => ({
        line: line.replace(/[[\]]/g, "").trim(),
        isWhole: type === "code",
      })),
    );
}

function quieten(command) {
  command.configureOutput({ writeOut() {}, writeErr() {} }).hook("preAction", () => {
    throw Object.assign(new Error("It was understood."), { code: "understood" });
  });
  command.commands.forEach(quieten);
  return command;
}

/** Prose may name a command without its values, or with a letter for one. */
const INCOMPLETE = /missingArgument|optionMissingArgument|invalidArgument|help/;

function problemWith({ line, isWhole }) {
  try {
    quieten(createProgram()).parse(line.split(/\s+/), { from: "user" });
  } catch ({ code, message }) {
    return code === "understood" || (!isWhole && INCOMPLETE.test(code)) ? [] : `postern ${line}: ${message}`;
  }
}

test("the docs' command lines name only commands and options that exist", () => {
  // The mcp plugin adds `artifact`.
  const commands = PAGES.flatMap(commandsOf).filter(({ line }) => !line.startsWith("artifact"));
  expect(commands.length).toBeGreaterThan(50);
  expect(commands.flatMap(problemWith)).toEqual([]);
  expect(problemWith({ line: "approvals allow 1 --strik 2", isWhole: false })).toContain("unknown option");
});
