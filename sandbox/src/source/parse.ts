import { type ParserOptions, parse } from "@babel/parser";
import type { Program, Statement } from "@babel/types";
import { describeStray } from "@postern/protocol/values";
import { applyEdits, chain, type Derived, open } from "./edits.ts";
import { importRefusal, Refusal } from "./refusal.ts";
import { finalStatements, start } from "./tree.ts";

/** The tree's offsets are into `script.text`. A refusal's offset is into the submitted text. */
export type Parsed = { script: Derived; program: Program; strict: boolean };

type ParseError = SyntaxError & { pos: number; reasonCode: string };

// Parsed as a script, because that is how V8 will read it: a module has other rules for `<!--`.
const SLOPPY: ParserOptions = {
  sourceType: "script",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowUndeclaredExports: true,
  createParenthesizedExpressions: true,
  attachComment: false,
  locations: false,
};
const STRICT: ParserOptions = { ...SLOPPY, strictMode: true };
const withTypes = (options: ParserOptions): ParserOptions => ({ ...options, plugins: ["typescript"] });
/** Only type arguments can also be read as JavaScript, with another meaning. The rest spares a parse that would fail. */
const mayHaveTypes = (text: string): boolean =>
  (text.includes("<") && /(?<!=)>/.test(text)) || /(?:const |let |\()\w+\??:|\):| as |interface /.test(text);
const STRICT_ONLY = /^Strict|^UnexpectedReservedWord$|^ParamDupe$/;
/** A script's top level is a function's body, where `using` is allowed. Babel has no option for that. */
const TOP_USING = "UnexpectedUsingDeclaration";

/** Put before `{` or `function`, this makes the statement an expression without having to know where it ends. */
const AS_EXPRESSION = "0,";
const MAX_REPARSES = 32;

/** Plain JavaScript is read without the TypeScript plugin, which tries each `<` as type arguments and backs up. */
function attempt(text: string, strict: boolean): Program | ParseError {
  const options = strict ? STRICT : SLOPPY;
  const plain = mayHaveTypes(text) ? undefined : parseWith(text, options);
  return plain === undefined || plain instanceof SyntaxError ? parseWith(text, withTypes(options)) : plain;
}

function parseWith(text: string, options: ParserOptions): Program | ParseError {
  try {
    const { program, errors } = parse(text, options);
    return (errors as ParseError[] | null)?.find(({ reasonCode }) => reasonCode !== TOP_USING) ?? (program as Program);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const thrown = error as ParseError;
    return thrown.reasonCode === TOP_USING ? parseWith(text, { ...options, errorRecovery: true }) : thrown;
  }
}

/** Whether `text` is code that stops inside a template literal or a block comment. */
export function endsInsideLiteral(text: string): boolean {
  if (!text.includes("`") && !text.includes("/*")) return false;
  const result = attempt(text, false);
  return result instanceof SyntaxError && /^Unterminated(Template|Comment)$/.test(result.reasonCode);
}

/** Parses TypeScript, extended so that an object literal or an anonymous function can be the last statement. */
export function parseScript(input: Derived): Parsed {
  let script = input;
  let strict = true;
  let result = attempt(script.text, strict);
  let reparses = 0;
  const marks: (number | undefined)[] = [];

  /** Keeps the change only if the parser gets further with it. */
  const readAsExpression = (offset: number): boolean => {
    if (++reparses > MAX_REPARSES) return false;
    const next = chain(script, applyEdits(script.text, [open(offset, AS_EXPRESSION)]));
    const retried = attempt(next.text, strict);
    const reached = result instanceof SyntaxError ? result.pos + AS_EXPRESSION.length : Infinity;
    if (retried instanceof SyntaxError && retried.pos <= reached) return false;
    marks.push(script.origin(offset));
    script = next;
    result = retried;
    return true;
  };

  const refusals: Refusal[] = [];
  while (result instanceof SyntaxError) {
    if (strict && STRICT_ONLY.test(result.reasonCode)) {
      strict = false;
      result = attempt(script.text, strict);
      continue;
    }
    const refusal = toRefusal(result, script);
    if (!expressionStarts(script.text, result.pos).some(readAsExpression)) throw refusal;
    refusals.push(refusal);
  }

  const finals = finalStatements(result.body);
  // Anywhere but at the end, such a statement is the mistake that the parser took it for.
  const misplaced = refusals.find(
    (_, index) => !finals.some((node) => script.origin(start(node) + AS_EXPRESSION.length) === marks[index]),
  );
  if (misplaced) throw misplaced;

  // Last first, so that each insertion leaves the remaining offsets valid.
  for (const block of finals.filter(mayBeObject).reverse()) readAsExpression(start(block));
  return { script, program: result, strict };
}

/** Where the statement that failed at `offset` might begin, nearest first. The parser has the last word. */
function expressionStarts(text: string, offset: number): number[] {
  const before = text.slice(0, offset);
  const recent = before.slice(-64);
  const anonymous = /\b(?:async\s+)?function[\s*]*$/.exec(recent);
  if (anonymous) return [offset - recent.length + anonymous.index];
  const braces = [...before.matchAll(/(?:^|[;{}]|\*\/)[ \t]*(?=\{)/gm)];
  return braces
    .slice(-4)
    .map((match) => match.index + match[0].length)
    .reverse();
}

/** `{}`, `{ a }`, `{ a, b }` and `{ a: 1 }` are valid blocks as well. */
function mayBeObject(node: Statement): boolean {
  if (node.type !== "BlockStatement" || node.body.length > 1) return false;
  const [only] = node.body;
  if (only?.type !== "ExpressionStatement") return !only || only.type === "LabeledStatement";
  return only.expression.type === "Identifier" || only.expression.type === "SequenceExpression";
}

function toRefusal(error: ParseError, script: Derived): Refusal {
  const length = script.text.trimEnd().length;
  const offset = script.origin(Math.min(error.pos, length));
  if (offset !== undefined && error.reasonCode.startsWith("ImportMeta")) return importRefusal(offset);
  let message = error.message.replace(/ \(\w+:\w+\)$/, "");
  if (error.pos >= length) message = message.replace("Unexpected token", "Unexpected end of script");
  const stray = describeStray(/^Unexpected character '(.)'/su.exec(message)?.[1]);
  if (stray !== undefined) message = `${stray}.`;
  // Babel's own wording tells the reader to change Babel's configuration.
  if (error.reasonCode.startsWith("Missing") && error.reasonCode.includes("Plugin")) {
    message = message.includes("decorator")
      ? "Decorators and accessor fields are not supported. Use plain functions, getters and setters."
      : "This syntax is not part of standard JavaScript or TypeScript.";
  }
  return new Refusal("syntax_error", message, offset);
}
