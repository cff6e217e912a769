// Variables that do not exist, do not exist yet, or cannot be assigned.
import { KEEP } from "@postern/sandbox/source";
import ts from "typescript-6";
import { slipFor } from "../slips.ts";
import { GLOBALS } from "./globals.ts";
import { isCaught, isGuarded } from "./guards.ts";
import type { Located, Script } from "./script.ts";
import { containerOf, isChanged, isReference } from "./syntax.ts";

const { NodeFlags } = ts;

export function faultyName(script: Script, node: ts.Node): Located | undefined {
  if (!isReference(node)) return undefined;
  const declaration = script.declarationOf(node);
  if (declaration === undefined) return undefinedName(script, node);
  const flags = ts.isFunctionLike(declaration) ? 0 : ts.getCombinedNodeFlags(declaration) & NodeFlags.BlockScoped;
  let message: string | undefined;
  if (flags === NodeFlags.Const && isChanged(node)) {
    message = `\`${node.text}\` is a constant, and cannot be assigned. Declare it with \`let\`.`;
  } else if (flags !== 0 && node.pos < declaration.end && containerOf(node) === containerOf(declaration)) {
    message = `\`${node.text}\` is used before its declaration.`;
  }
  return message === undefined || isCaught(script, node) ? undefined : { at: node, message };
}

function undefinedName(script: Script, node: ts.Identifier): Located | undefined {
  const { text: name } = node;
  if (GLOBALS.has(name) || name in Object.prototype || name === KEEP || name === "arguments") return undefined;
  if (script.declarations.globalNames.includes(name) || script.added.has(name)) return undefined;
  // Outside strict mode, a function that is declared in a block can be called after it.
  const mentions = script.mentions.get(name) ?? [];
  if (mentions.some(({ parent }) => ts.isTypeOfExpression(parent) || ts.isFunctionDeclaration(parent)))
    return undefined;
  const visible = script.checker.getSymbolsInScope(node, ts.SymbolFlags.Value).map((symbol) => symbol.name);
  const meant = slipFor(name, visible);
  const isForeseen = script.mentions.has("globalThis") || isGuarded(script, node) || isCaught(script, node);
  if (isForeseen && meant === undefined) return undefined;
  return { at: node, message: `ReferenceError: ${name} is not defined${meant ? `. Did you mean \`${meant}\`?` : ""}` };
}
