import { expect, test } from "vitest";
import { splitCommandLine } from "./command-line.ts";

test.each([
  [`git commit -m 'Fix "it"' a\\ b ""`, ["git", "commit", "-m", 'Fix "it"', "a b", ""]],
  [`echo 'a | b > c; $(d)' "$HOME * \`e\`" \\; '~'`, ["echo", "a | b > c; $(d)", "$HOME * `e`", ";", "~"]],
  ["git diff HEAD~1 HEAD@{1} --format=%h a#b", ["git", "diff", "HEAD~1", "HEAD@{1}", "--format=%h", "a#b"]],
  ["env A=1 ls \\\n -l # long\n", ["env", "A=1", "ls", "-l"]],
])("%j is split as a shell would quote it", async (line, words) => {
  expect(await splitCommandLine(line)).toEqual(words);
});

test.each([
  ["a | b", 'operator "|"'],
  ["a&&b", 'operator "&&"'],
  ["a &", 'operator "&"'],
  ["a; b", "second command"],
  ["a\nb", "second command"],
  ["a > b", 'redirection ">"'],
  ["a 2>&1", 'redirection ">&"'],
  ["< b a", 'redirection "<"'],
  ["a $(b)", "Expanding $(b)"],
  ["a `b`", "Expanding `b`"],
  ["a <(b)", "Expanding <(b)"],
  ["a x$HOME", "Expanding $HOME"],
  ["a *.ts", "Expanding *"],
  ["a {b,c}", "Expanding {b,c}"],
  ["a ~/b", "Expanding ~"],
  ["A=1 b", "assignment A=1"],
  ["(a)", "group"],
  ["a 'b", "cannot be parsed"],
  ["  ", "empty"],
  ["''", "empty"],
  ["a b\0c", "NUL"],
])("%j is refused, with the cause", async (line, cause) => {
  await expect(splitCommandLine(line)).rejects.toThrow(cause);
});
