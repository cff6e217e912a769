// The tools that a mode offers, and the way back from a model's call to the kernel's tool.
import { createHash } from "node:crypto";
import type { Kernel } from "@postern/kernel";
import { isApiName, toApiName } from "../model/replies.ts";
import type { OfferedTool } from "../model/types.ts";
import type { Mode, RunIdentity } from "../types.ts";
import type { Action } from "./transcript.ts";

export interface Toolbox {
  offered: OfferedTool[];
  action(id: string, name: string, input: unknown): Action;
}

type Schema = Record<string, unknown>;

export async function toolboxFor(kernel: Kernel, mode: Mode, caller: RunIdentity): Promise<Toolbox> {
  if (mode !== "regular") {
    const tools = await kernel.modelTools({ ...caller, ...(mode === "code-catalog" && { namespaces: false }) });
    return {
      offered: tools.map(({ name, description, input }) => ({ name, description, parameters: input })),
      action: (id, name, input) => ({ type: "script", id, name, input }),
    };
  }
  const byApiName = withApiNames((await kernel.describe(caller)).tools);
  return {
    offered: [...byApiName].map(([name, { description, input }]) => ({
      name,
      description,
      parameters: parametersOf(input as Schema),
    })),
    action(id, name, input) {
      const tool = byApiName.get(name);
      const wrapped = tool !== undefined && !isPlainObject(tool.input as Schema);
      return { type: "tool", id, name: tool?.name ?? name, input: wrapped ? (input as Schema | null)?.input : input };
    },
  };
}

/** A name that the API takes is kept. Any other gets a digest of itself, so it stays the same as tools come and go. */
function withApiNames<Tool extends { name: string }>(tools: readonly Tool[]): Map<string, Tool> {
  const taken = new Set(tools.map(({ name }) => name));
  const rename = (name: string): string => {
    for (let salt = 0; ; salt++) {
      const digest = createHash("sha256").update(`${salt} ${name}`).digest("hex").slice(0, 6);
      const candidate = `${toApiName(name).slice(0, 57)}_${digest}`;
      if (taken.has(candidate)) continue;
      taken.add(candidate);
      return candidate;
    }
  };
  return new Map(tools.map((tool) => [isApiName(tool.name) ? tool.name : rename(tool.name), tool]));
}

function isPlainObject(schema: Schema): boolean {
  return schema.type === "object" && !["anyOf", "oneOf", "allOf", "enum", "not"].some((keyword) => keyword in schema);
}

/** The API takes only an object with properties, so any other input is offered as the one argument `input`. */
function parametersOf(schema: Schema): object {
  if (isPlainObject(schema)) return { properties: {}, ...schema };
  const { $defs, definitions, ...input } = schema;
  return { type: "object", properties: { input }, required: ["input"], $defs, definitions };
}
