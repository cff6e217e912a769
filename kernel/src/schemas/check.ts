import { formatPath, PosternError } from "@postern/protocol";
import type { Static, TSchema } from "typebox";
import type { TLocalizedValidationError } from "typebox/error";
import { Compile, type Validator } from "typebox/schema";
import { didYouMean } from "./spelling.ts";

const MAX_PROBLEMS = 4;

/** A schema, compiled on first use. */
export class Check {
  readonly schema: TSchema;
  #validator: Validator | undefined;

  constructor(schema: TSchema) {
    this.schema = schema;
  }

  /** What is wrong with the value, naming each field from `label` on. It never quotes the value, which may be secret. */
  problem(value: unknown, label: string): string | undefined {
    this.#validator ??= Compile(this.schema as object);
    if (this.#validator.Check(value)) return undefined;
    const [, errors] = this.#validator.Errors(value);
    const byPlace = new Map<string, Set<string>>();
    for (const error of withoutOtherTypes(withoutOtherBranches(errors))) {
      for (const [place, text] of this.#describe(error, value, label)) {
        byPlace.getOrInsert(place, new Set()).add(text);
      }
    }
    const problems = [...byPlace]
      .slice(0, MAX_PROBLEMS)
      .map(([place, texts]) => `${place} ${[...texts].join(", or ")}`);
    return problems.join("; ") || `${label} does not match its schema`;
  }

  /** For what a host or a plugin passes in. */
  assert(value: unknown, label: string, code: PosternError["code"]): void {
    const problem = this.problem(value, label);
    if (problem !== undefined) throw new PosternError(code, `${problem}.`);
  }

  #describe(error: TLocalizedValidationError, root: unknown, label: string): [place: string, text: string][] {
    const { path, found } = follow(root, error.instancePath);
    const place = formatPath(label, path);
    switch (error.keyword) {
      case "required":
        return error.params.requiredProperties.map((name) => [formatPath(place, [name]), "is required"]);
      case "boolean": {
        const parent = error.schemaPath.replace(/^#|\/additionalProperties$/g, "");
        const known = Object.keys((follow(this.schema, `${parent}/properties`).found as object) ?? {});
        return [[place, `is not allowed${didYouMean(`${path.at(-1)}`, known, " (did you mean ", "?)")}`]];
      }
      case "enum":
        return [
          [
            place,
            `must be one of ${error.params.allowedValues
              .map((it) => JSON.stringify(it))
              .join(", ")
              .slice(0, 500)}`,
          ],
        ];
      case "const":
        return [[place, `must be ${JSON.stringify(error.params.allowedValue)}`]];
      case "type": {
        const actual = Array.isArray(found) ? "array" : found === null ? "null" : typeof found;
        return [[place, `${error.message}, not ${actual}`]];
      }
      // These only sum up the errors before them.
      case "anyOf":
      case "additionalProperties":
        return [];
      default:
        return [[place, error.message]];
    }
  }
}

/** In a union with a discriminator, only the branch that the value chose has anything useful to say. */
function withoutOtherBranches(errors: TLocalizedValidationError[]): TLocalizedValidationError[] {
  const branchOf = ({ schemaPath }: TLocalizedValidationError): string | undefined =>
    /^(.*\/(?:anyOf|oneOf)\/\d+)\/properties\/[^/]+$/.exec(schemaPath)?.[1];
  const refused = errors.flatMap((error) => (error.keyword === "const" && branchOf(error)) || []);
  const inBranch = ({ schemaPath }: TLocalizedValidationError): boolean =>
    refused.some((branch) => `${schemaPath}/`.startsWith(`${branch}/`));
  const rest = errors.filter((error) => !inBranch(error) && !/^(any|one)Of$/.test(error.keyword));
  if (refused.length === 0) return errors;
  return rest.length > 0 ? rest : errors.filter(({ keyword }) => keyword === "const");
}

/** When the fault lies inside the value, the branches of its union that are for other types were not meant. */
function withoutOtherTypes(errors: TLocalizedValidationError[]): TLocalizedValidationError[] {
  return errors.filter(({ keyword, schemaPath, instancePath }) => {
    const union = keyword === "type" ? /^(.*\/(?:anyOf|oneOf)\/)\d+$/.exec(schemaPath)?.[1] : undefined;
    const isInside = (other: TLocalizedValidationError): boolean =>
      other.instancePath.startsWith(`${instancePath}/`) ||
      (other.keyword === "required" && other.instancePath === instancePath);
    return union === undefined || !errors.some((other) => other.schemaPath.startsWith(union) && isInside(other));
  });
}

function follow(root: unknown, pointer: string): { path: (string | number)[]; found: unknown } {
  const path: (string | number)[] = [];
  let found = root;
  for (const token of pointer.split("/").slice(1)) {
    const key = token.replaceAll("~1", "/").replaceAll("~0", "~");
    path.push(Array.isArray(found) ? Number(key) : key);
    found = (found as Record<string, unknown> | undefined)?.[key];
  }
  return { path, found };
}

interface Defaults {
  default?: unknown;
  items?: TSchema;
  properties?: Record<string, TSchema>;
  additionalProperties?: TSchema | boolean;
  patternProperties?: Record<string, TSchema>;
}

/** A copy of the value in which missing fields have their schema's `default`. */
export function withDefaults(schema: TSchema, value: unknown): unknown {
  const { default: fallback, items, properties, additionalProperties, patternProperties } = schema as Defaults;
  const given = value === undefined ? structuredClone(fallback) : value;
  if (Array.isArray(given)) return items === undefined ? given : given.map((item) => withDefaults(items, item));
  const others = Object.values(patternProperties ?? {})[0] ?? (additionalProperties || undefined);
  if (!(properties ?? others) || Object.prototype.toString.call(given) !== "[object Object]") return given;
  const result: Record<string, unknown> = { ...(given as object) };
  for (const name of new Set([...Object.keys(result), ...Object.keys(properties ?? {})])) {
    const field = properties !== undefined && Object.hasOwn(properties, name) ? properties[name] : others;
    result[name] = withDefaults(field ?? {}, result[name]);
    if (result[name] === undefined) delete result[name];
  }
  return result;
}

const checks = new WeakMap<TSchema, Check>();

/** The value with its schema's defaults filled in. If it does not match, throws an error that names each field. */
export function validated<const Schema extends TSchema>(
  schema: Schema,
  value: unknown,
  label: string,
  code: PosternError["code"] = "invalid_input",
): Static<Schema> {
  const check = checks.getOrInsertComputed(schema, () => new Check(schema));
  const filled = withDefaults(schema, value);
  check.assert(filled, label, code);
  return filled as Static<Schema>;
}
