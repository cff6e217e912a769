import { JSON_TYPES, messageOf, PosternError, type Risk } from "@postern/protocol";
import { stringify } from "safe-stable-stringify";
import { Type } from "typebox";
import { danglingReference, refersToItself, schemasIn } from "../declarations/references.ts";
import { type SecretNames, secretNames } from "../events/secrets.ts";
import { digest } from "../journal/ids.ts";
import type { LoadedPlugin } from "../plugins/context.ts";
import { Check } from "../schemas/check.ts";
import { isPrototypeKey, TOOL_NAME } from "./names.ts";
import { isStandard, parseStandard, withJsonSchemas } from "./standard-schema.ts";
import type { ToolDefinition, ToolHandle } from "./types.ts";

const optionalFunction = Type.Optional({ type: "function" });
const shape = new Check(
  Type.Object(
    {
      name: Type.String({ pattern: TOOL_NAME.source }),
      description: Type.String(),
      input: Type.Object({}),
      output: Type.Optional(Type.Object({})),
      checkOutput: Type.Optional(Type.Boolean()),
      effect: Type.Optional(Type.Enum(["read", "write"])),
      idempotent: Type.Optional(Type.Boolean()),
      internal: Type.Optional(Type.Boolean()),
      risk: Type.Optional(Type.Enum(["low", "medium", "high"])),
      check: optionalFunction,
      needsApproval: optionalFunction,
      summarize: optionalFunction,
      dependsOn: optionalFunction,
      execute: { type: "function" },
    },
    // A misspelt `needsApproval` must not pass for an absent one.
    { additionalProperties: false },
  ),
);

/** Of JSON Schema's keywords that take an object or an array, those that can stand alone. */
const KEYWORDS =
  "type properties patternProperties additionalProperties required items prefixItems enum const anyOf oneOf allOf not if $defs definitions default examples".split(
    " ",
  );

const TYPES = [...JSON_TYPES, "void", "undefined"];

/** A registered tool. What is costly to derive from its schemas is derived on first use. */
export class Tool {
  readonly name: string;
  readonly definition: ToolDefinition;
  readonly owner: LoadedPlugin;
  readonly handle: ToolHandle<never>;
  readonly inputCheck: Check | undefined;
  readonly outputCheck: Check | undefined;
  /** Takes the place of `outputCheck` for a Standard Schema. */
  readonly parseOutput: ((value: unknown) => Promise<unknown>) | undefined;
  #fingerprint: string | undefined;
  #secretNames: { input: SecretNames; output: SecretNames } | undefined;

  constructor(given: ToolDefinition, owner: LoadedPlugin, remove: () => void) {
    const plugin = owner.plugin.id;
    const label = `Plugin "${plugin}", tool ${JSON.stringify(given?.name)}:`;
    let definition = given;
    try {
      if (isStandard(given?.input) || isStandard(given?.output)) definition = withJsonSchemas(given);
    } catch (cause) {
      throw new PosternError("invalid_tool", `${label} ${messageOf(cause)}.`, { cause });
    }
    shape.assert(definition, `${label} definition`, "invalid_tool");
    const { name, description, input, output, effect = "write", idempotent = false, internal = false } = definition;
    const problem = isPrototypeKey(name)
      ? "the name is reserved"
      : (schemaProblem(input, "input") ?? schemaProblem(output, "output"));
    if (problem !== undefined) throw new PosternError("invalid_tool", `${label} ${problem}.`);
    this.name = name;
    this.definition = definition;
    this.owner = owner;
    this.handle = Object.freeze({ name, plugin, description, effect, idempotent, internal, input, output, remove });
    this.inputCheck = isStandard(given.input) ? undefined : new Check(input);
    const checked = definition.checkOutput === false || returnsNothing(given.output) ? undefined : given.output;
    this.outputCheck = checked === undefined || isStandard(checked) ? undefined : new Check(checked);
    this.parseOutput = isStandard(checked) ? (value) => parseStandard(checked, value, "output") : undefined;
  }

  /** Changes when the tool does, for a grant or a paused call. Rewording a description does not change it. */
  get fingerprint(): string {
    const { plugin, name, effect, input, output } = this.handle;
    this.#fingerprint ??= digest(stringify([plugin, name, effect, input, output], withoutProse) as string);
    return this.#fingerprint;
  }

  /** It changes something outside the kernel. */
  get writes(): boolean {
    return this.handle.effect === "write" && !this.handle.internal;
  }

  get coercesInput(): boolean {
    return this.inputCheck === undefined;
  }

  get checksOutput(): boolean {
    return (this.outputCheck ?? this.parseOutput) !== undefined;
  }

  get risk(): Risk {
    return this.definition.risk ?? (this.writes ? "medium" : "low");
  }

  get secrets(): { input: SecretNames; output: SecretNames } {
    this.#secretNames ??= { input: secretNames(this.handle.input), output: secretNames(this.handle.output) };
    return this.#secretNames;
  }

  get secretNames(): SecretNames {
    return this.secrets.input.union(this.secrets.output);
  }
}

/** TypeBox's `Void` and `Undefined`, which JSON has no value for. */
function returnsNothing(schema: object | undefined): boolean {
  return (
    schema !== undefined && !isStandard(schema) && ["void", "undefined"].includes((schema as { type: string }).type)
  );
}

function withoutProse(key: string, value: unknown): unknown {
  return (key === "description" || key === "title") && typeof value === "string" ? undefined : value;
}

function schemaProblem(schema: object | undefined, which: string): string | undefined {
  if (schema === undefined) return undefined;
  try {
    JSON.stringify(schema);
  } catch (error) {
    return `its ${which} schema is not JSON (${messageOf(error).split("\n")[0]}). For recursion use $ref`;
  }
  const [field] = Object.keys(schema);
  const isBareFields =
    field !== undefined &&
    !KEYWORDS.some((keyword) => keyword in schema) &&
    Object.values(schema).every((it) => typeof it === "object");
  if (isBareFields) return `its ${which} is a set of fields, which would let anything pass. Wrap it in Type.Object()`;
  const reference = danglingReference(schema);
  if (reference !== undefined) return `its ${which} schema refers to ${reference}, which it does not contain`;
  const loop = schemasIn(schema).find((start) => refersToItself(schema, start));
  if (loop !== undefined) return `its ${which} schema's ${loop.$ref} refers only to itself`;
  const types = schemasIn(schema).flatMap(({ type }) => type ?? []);
  const unknown = types.find((type) => !TYPES.includes(type));
  return unknown === undefined
    ? undefined
    : `its ${which} schema has the type ${JSON.stringify(unknown)}, which JSON has not`;
}
