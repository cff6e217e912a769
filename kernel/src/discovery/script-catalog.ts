import type { ToolHandle } from "../catalog/types.ts";
import type { View } from "../catalog/views.ts";
import type { Member } from "../declarations/declare.ts";
import { withAdvice } from "./advice.ts";

/** The tools and namespaces that one script sees. It is the kernel's own data, and must not be changed. */
export interface ScriptCatalog {
  readonly tools: ReadonlyMap<string, ScriptTool>;
  readonly namespaces: readonly {
    readonly id: string;
    readonly globalName: string;
    readonly members: ReadonlyMap<string, Member>;
    /** The methods that no model is shown, as a script writes them, such as "Shop.get_order". */
    aliases(): Iterable<string>;
  }[];
  /** A `transformInput` hook may change what the script passes. */
  readonly transformsInput: boolean;
  /** The message of an error about a name that does not exist, with a way out if there is one. */
  advise(message: string): string;
}

export interface ScriptTool {
  readonly handle: ToolHandle<never>;
  /** Its own parser may accept more than its input schema says. */
  readonly coercesInput: boolean;
  /** Its results are held to its output schema. */
  readonly checksOutput: boolean;
}

/** It costs the same however many tools there are. */
export function scriptCatalog(view: View, transformsInput: boolean): ScriptCatalog {
  return {
    tools: view.tools,
    namespaces: view.scopes.map(({ namespace: { definition }, members, aliases }) => ({
      id: definition.id,
      globalName: definition.globalName,
      members,
      aliases: () => aliases.keys(),
    })),
    transformsInput,
    advise: (message) => withAdvice({ code: "script_error", message }, view).message,
  };
}
