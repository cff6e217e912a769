import { isFields } from "@postern/protocol/values";
import { type Hint, hint, Names, outputHint, ranks } from "./names.ts";
import type { SchemaObject } from "./references.ts";
import { type Reading, SchemaReader } from "./schema-reader.ts";
import { comment, literal, parameterName, propertyKey, withComment } from "./syntax.ts";
import { TypeGraph, type TypeNode } from "./type-graph.ts";
import { TypePrinter } from "./type-printer.ts";

export interface ToolShape {
  name: string;
  description: string;
  input: object;
  output?: object | undefined;
  effect: "read" | "write";
}

export interface Parameter {
  name: string;
  schema: object;
  optional?: boolean;
}

export type Member =
  | {
      kind: "method";
      tool: ToolShape;
      positional: boolean;
      parameters?: Parameter[] | undefined;
      description?: string | undefined;
    }
  | { kind: "constant"; value: unknown }
  | { kind: "scope"; members: Map<string, Member> };

export interface NamespaceShape {
  id: string;
  globalName: string;
  description?: string | undefined;
  members: Map<string, Member>;
}

type Method = Extract<Member, { kind: "method" }>;

/** Text in which types are still nodes, because which of them get an alias depends on the whole. */
type Draft = (string | TypeNode)[];

/** A longer constant is declared by its kind, and the script reads its value. */
const maxConstantChars = 1000;

/** A whole `.d.ts` text: shared aliases, a constant for each namespace, and `tools` when there are any. */
export function declare(namespaces: NamespaceShape[], tools: ToolShape[]): string {
  const reading = startReading(true);
  const globals: Omit<NamespaceShape, "id">[] = [...namespaces];
  if (tools.length > 0) {
    const members = new Map<string, Member>(
      tools.map((tool) => [tool.name, { kind: "method", tool, positional: false }]),
    );
    globals.push({ globalName: "tools", members });
  }
  const draft = globals.flatMap(
    ({ globalName, description, members }): Draft => [
      commentLine(description ?? "", ""),
      `declare const ${globalName}: `,
      ...draftScope(members, "", reading),
      ";\n",
    ],
  );
  const { text, aliases } = finish(draft, reading, new Names(globals.map(({ globalName }) => globalName)));
  return [...aliases, text].join("\n");
}

/**
 * One ready-to-call signature, then a line for each alias that it needs.
 * `callee` is the text before the parenthesis. `withComments: false` leaves out field descriptions.
 */
export function signature(callee: string, method: Method, withComments: boolean): string {
  const reading = startReading(withComments);
  const { text, aliases } = finish([callee, ...draftCall(method, reading)], reading, new Names());
  return [text, ...aliases].join("\n");
}

function startReading(withComments: boolean): Reading {
  return { graph: new TypeGraph(), hints: new Map(), inputs: new Set(), withComments };
}

function finish(draft: Draft, reading: Reading, names: Names): { text: string; aliases: string[] } {
  const types = draft.filter((piece) => typeof piece !== "string");
  const printer = new TypePrinter(types, reading, names);
  const text = draft.map((piece) => (typeof piece === "string" ? piece : printer.print(piece))).join("");
  return { text, aliases: printer.aliases() };
}

function draftScope(members: Map<string, Member>, outer: string, reading: Reading): Draft {
  const indent = `${outer}  `;
  const lines = [...members].flatMap(([name, member]): Draft => {
    const key = propertyKey(name);
    if (member.kind === "constant") return [`${indent}readonly ${key}: ${constantType(member.value)};\n`];
    if (member.kind === "scope") return [`${indent}${key}: `, ...draftScope(member.members, indent, reading), ";\n"];
    return [commentLine(methodDoc(member), indent), indent, key, ...draftCall(member, reading), ";\n"];
  });
  return ["{\n", ...lines, `${outer}}`];
}

function methodDoc({ tool, description }: Method): string {
  const returns = (tool.output as SchemaObject | undefined)?.description;
  const mark = tool.effect === "write" ? "[write] " : "";
  return `${mark}${description ?? tool.description}${typeof returns === "string" ? ` @returns ${returns}` : ""}`;
}

function draftCall({ tool, positional, parameters }: Method, reading: Reading): Draft {
  let list: Draft = ["...args: unknown[]"];
  if (!positional) list = draftInput(tool, reading);
  else if (parameters) list = draftParameters(parameters, reading);
  const output = tool.output ? read(tool.output, outputHint(tool.name), reading) : "any";
  return ["(", ...list, "): Promise<", output, ">"];
}

function draftInput(tool: ToolShape, reading: Reading): Draft {
  const { properties, minProperties } = tool.input as SchemaObject;
  const type = read(tool.input, hint(`${tool.name} input`, ranks.input), reading);
  reading.inputs.add(type);
  // An empty list of properties is how a tool says that it takes nothing.
  if (isFields(properties) && type.text === "Record<string, unknown>" && !minProperties) {
    if (!("additionalProperties" in tool.input)) return ["input?: {}"];
  }
  return [type.acceptsEmpty && !minProperties ? "input?: " : "input: ", type];
}

function draftParameters(parameters: Parameter[], reading: Reading): Draft {
  const lastRequired = parameters.findLastIndex(({ optional }) => !optional);
  const names = new Names();
  return parameters.flatMap(({ name, schema, optional }, index): Draft => {
    const reader = new SchemaReader(schema, reading);
    const label = `${names.claim(parameterName(name))}${index > lastRequired ? "?" : ""}: `;
    return [
      index > 0 ? ", " : "",
      withComment(reader.note(schema), label),
      reader.read(schema, hint(name, ranks.field)),
      optional && index < lastRequired ? " | undefined" : "",
    ];
  });
}

function read(schema: object, name: Hint, reading: Reading): TypeNode {
  return new SchemaReader(schema, reading).read(schema, name);
}

function constantType(value: unknown): string {
  const exact = literal(value);
  if (exact.length <= maxConstantChars) return exact;
  return typeof value === "string" ? "string" : Array.isArray(value) ? "any[]" : "Record<string, any>";
}

function commentLine(text: string, indent: string): string {
  const doc = comment(text);
  return doc && `${indent}${doc}\n`;
}
