// The declarations that a model is shown, for the tools that a script names, with marks that only the checker reads.
import type { Member } from "@postern/kernel";
import { declare } from "@postern/kernel/declarations";
import type { Excerpt, ExcerptMember } from "../messages.ts";

/** A field of each object whose schema forbids other fields. It is required, so no other shape passes for a subtype. */
export const CLOSED = "~closed";
/** A field of each namespace and scope, whose type is its path as JSON. */
export const SCOPE = "~scope";

const TOOLS = "$postern$tools";
const BUILT_IN_TOOLS = `{
  call<Name extends string>(name: Name, input?: any):
    0 extends 1 & Name ? Promise<any> : typeof ${TOOLS} extends Record<Name, (input: any) => infer Result>
      ? string extends Name ? Promise<any> : Result : Promise<any>;
  search(...args: any[]): Promise<any[]>;
  describe(...args: any[]): Promise<any>;
}`;

export interface Declarations {
  text: string;
  /** The paths, as JSON, of methods whose tools may accept more than their schemas say. */
  coercing: Set<string>;
  /** Every field name in the schemas. */
  words: Set<string>;
  globalNames: string[];
}

export function declarationsOf({ namespaces, tools }: Excerpt): Declarations {
  const coercing = new Set<string>();
  const words = new Set<string>();
  const shapes = new Map<string, number>();

  const mark = (key: string, value: Record<string, unknown> | null): unknown => {
    if (key === "description" && typeof value === "string") return undefined;
    if (typeof value?.properties !== "object" || value.properties === null) return value;
    const names = Object.keys(value.properties);
    for (const name of names) words.add(name);
    if (value.additionalProperties !== false) return value;
    const shape = names.sort().join();
    if (!shapes.has(shape)) shapes.set(shape, shapes.size);
    const required = [...(Array.isArray(value.required) ? value.required : []), CLOSED];
    return { ...value, properties: { ...value.properties, [CLOSED]: { const: shapes.get(shape) } }, required };
  };
  const marked = (schema: object | undefined): object | undefined => schema && JSON.parse(JSON.stringify(schema), mark);

  const member = (part: ExcerptMember, path: string[]): Member => {
    if (part.kind === "constant") return part;
    if (part.kind === "scope") return { kind: "scope", members: scope(part.members, path) };
    if (part.coerces) coercing.add(JSON.stringify(path));
    const [input = {}, output] = [marked(part.input), marked(part.output)];
    const tool = { name: part.tool, description: "", effect: "read", input, output } as const;
    return { kind: "method", tool, positional: part.input === undefined };
  };
  const scope = (members: [string, ExcerptMember][], path: string[]): Map<string, Member> =>
    new Map<string, Member>([
      ...members.map(([name, part]) => [name, member(part, [...path, name])] as const),
      [SCOPE, { kind: "constant", value: JSON.stringify(path) }],
    ]);

  const globals = namespaces.map((it) => ({ ...it, members: scope(it.members, [it.globalName]) }));
  const direct = tools.filter(([name]) => !["call", "search", "describe", "then"].includes(name));
  const byName = namespaces.flatMap(({ id, globalName }) =>
    [...new Set([id, globalName])].map((name) => `${JSON.stringify(name)}: typeof ${globalName};`),
  );
  const text = `${declare([...globals, { id: TOOLS, globalName: TOOLS, members: scope(direct, ["tools"]) }], [])}
    declare const tools: typeof ${TOOLS} & ${BUILT_IN_TOOLS};
    declare const namespaces: { ${byName.join(" ")} };`;
  return { text, coercing, words, globalNames: globals.map(({ globalName }) => globalName) };
}
