import { validateHeaderName } from "node:http";
import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, listOf, prose, textOf } from "../document/fields.ts";
import { mediaKind } from "../http/media.ts";
import { type Style, styleOf } from "../http/styles.ts";
import type { Schemas } from "../schemas/schemas.ts";
import type { Route } from "./routes.ts";

/** In the order in which they get a name that several have. */
const PLACES = ["path", "query", "header", "cookie"] as const;
export type Place = (typeof PLACES)[number];

export const PATH_VARIABLE = /\{([^{}]+)\}/g;
/** Headers that say who asks, where the request goes, what its method is or how it is framed. */
const HOSTS_HEADERS = new RegExp(
  `^(accept|accept-encoding|authorization|connection|content-(type|length|encoding)|cookie|expect|forwarded|host|` +
    `keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|via|x-forwarded-.*|x-(http-)?method(-override)?|` +
    `x-(original|rewrite)-ur[il]|x-real-ip|x-host)$`,
);

export interface Parameter {
  place: Place;
  name: string;
  /** Its field in the tool's input. */
  key: string;
  schema: Fields;
  required: boolean;
  /** Sent if the script gives nothing. */
  fallback: unknown;
  style: Style;
}

/** Header names match in any case, and many servers read `_` as `-`. */
export function slotOf(place: string, name: string): string {
  return `${place} ${place === "header" ? name.toLowerCase().replaceAll("_", "-") : name}`;
}

/** The parameters that a script may give: the operation's and its path's, but none that the host sets. */
export function parametersOf(
  { path, operation, pathItem }: Route,
  document: Document,
  schemas: Schemas,
  hostSlots: ReadonlySet<string>,
): Parameter[] {
  const variables = [...path.matchAll(PATH_VARIABLE)].map(([, name]) => name);
  const undeclared = variables.map((name) => ({ name, in: "path", schema: { type: ["string", "number"] } }));
  const bySlot = new Map<string, Fields>();
  for (const value of [...undeclared, ...listOf(pathItem.parameters), ...listOf(operation.parameters)]) {
    const declared = document.follow(value);
    const name = `${declared.name ?? ""}`;
    const place = textOf(declared.in).toLowerCase() as Place;
    if (name === "") throw new Error("one of its parameters has no name");
    if (!PLACES.includes(place)) throw new Error(`its parameter "${name}" is not in the ${PLACES.join(", ")}`);
    if (place === "header") validateHeaderName(name);
    const slot = slotOf(place, name);
    if (hostSlots.has(slot) || (place === "header" && HOSTS_HEADERS.test(slot.slice("header ".length)))) continue;
    if (place !== "path" || variables.includes(name)) bySlot.set(slot, { ...declared, name, in: place });
  }
  const parameters = PLACES.flatMap((place) =>
    [...bySlot.values()].filter((it) => it.in === place).map((it) => parameterOf(it, schemas)),
  );
  const keys = new Set<string>();
  for (const parameter of parameters) {
    const { place, name } = parameter;
    const isTaken = (key: string): boolean =>
      keys.has(key) || key in Object.prototype || (key !== name && parameters.some((it) => it.name === key));
    while (isTaken(parameter.key)) parameter.key = `${place}_${parameter.key}`;
    keys.add(parameter.key);
  }
  return parameters;
}

function parameterOf(declared: Fields, schemas: Schemas): Parameter {
  const { name, in: place } = declared as { name: string; in: Place };
  const [mediaType, media] = Object.entries(fieldsOf(declared.content))[0] ?? [];
  const schema = schemas.convert(declared.schema ?? fieldsOf(media).schema);
  const description = prose(declared.description, schema.description);
  if (description !== "") schema.description = description;
  if (declared.deprecated === true) schema.deprecated = true;
  const required = place === "path" || declared.required === true;
  // A header with a default is mostly the API's version, which the server wants though the document calls it optional.
  const fallback = place === "header" ? (schema.default ?? undefined) : undefined;
  const style = styleOf(declared, place);
  if (mediaType !== undefined) style.json = mediaKind(mediaType) === "json";
  return { place, name, key: name, schema, required: required && fallback === undefined, fallback, style };
}
