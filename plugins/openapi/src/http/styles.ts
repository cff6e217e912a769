// OpenAPI's parameter styles. Most are RFC 6570 expansions.
import { parseTemplate } from "url-template";
import { type Fields, isFields, textOf } from "../document/fields.ts";

export interface Style {
  name: string;
  explode: boolean;
  allowReserved: boolean;
  /** The whole value is sent as JSON text. */
  json?: boolean;
}

type Flat = string | string[] | Record<string, string>;

const OPERATORS: Record<string, string> = { simple: "", label: ".", matrix: ";" };
const DELIMITERS: Record<string, string> = { spaceDelimited: "%20", pipeDelimited: "%7C" };
/** The reserved characters that cannot end a query's value or start another. */
const HARMLESS_RESERVED = /%(2F|3A|3F|40|21|24|27|28|29|2A|2C|5B|5D|3D)/g;

/** From a Parameter or an Encoding Object. */
export function styleOf({ style, explode, allowReserved }: Fields, place: string): Style {
  const name = textOf(style) || (place === "path" || place === "header" ? "simple" : "form");
  return {
    name,
    explode: typeof explode === "boolean" ? explode : name === "form",
    allowReserved: allowReserved === true,
  };
}

/** Percent-encoded text for a path. Only the style's own punctuation is left bare. */
export function pathText(name: string, value: unknown, style: Style): string {
  const operator = Object.hasOwn(OPERATORS, style.name) ? (OPERATORS[style.name] as string) : "";
  const flat = flatten(value, style);
  const text = expand(operator, flat, style.explode);
  const isNamed = operator === ";" && !(style.explode && isFields(flat));
  return isNamed ? text.replaceAll(";v", () => `;${encode(name)}`) : text;
}

export function headerText(value: unknown, style: Style): string {
  return decodeURIComponent(expand("", flatten(value, style), style.explode));
}

/** Percent-encoded `name=value` pairs for a query, a form or cookies. */
export function pairsOf(name: string, value: unknown, style: Style): string[] {
  if (style.name === "deepObject" && !style.json) return deepPairs(name, value);
  if (style.explode && !style.json && isFields(value)) {
    // A list in it repeats its key, as Spring reads the `sort` of a `Pageable`.
    return Object.entries(value).flatMap(([key, it]) =>
      it === null ? [] : pairsOf(key, Array.isArray(it) ? it : scalarText(it), style),
    );
  }
  const flat = flatten(value, style);
  const pair = (text: string): string =>
    `${encode(name)}=${style.allowReserved ? text.replace(HARMLESS_RESERVED, decodeURIComponent) : text}`;
  if (typeof flat === "string") return [pair(encode(flat))];
  if (style.explode) return Object.values(flat).map((it) => pair(encode(it)));
  const delimiter = Object.hasOwn(DELIMITERS, style.name) ? (DELIMITERS[style.name] as string) : ",";
  const text = expand("", flat, false);
  if (delimiter !== "," && text.includes(delimiter)) {
    throw new Error(`an item of "${name}" must not hold "${decodeURIComponent(delimiter)}", which separates them.`);
  }
  return Object.keys(flat).length > 0 ? [pair(text.replaceAll(",", delimiter))] : [];
}

export function scalarText(value: unknown): string {
  return (typeof value === "string" ? value : JSON.stringify(value)).toWellFormed();
}

export function encode(text: string): string {
  return expand("", text.toWellFormed(), false);
}

/** Deeper levels and lists, which OpenAPI leaves open, go as Rails, PHP and Stripe read them: `a[b][0]=c`. */
function deepPairs(name: string, value: unknown): string[] {
  if (value === null) return [];
  if (typeof value !== "object") return [`${encode(name)}=${encode(scalarText(value))}`];
  return Object.entries(value).flatMap(([key, inner]) => deepPairs(`${name}[${key}]`, inner));
}

function expand(operator: string, v: Flat, explode: boolean): string {
  return parseTemplate(`{${operator}v${explode ? "*" : ""}}`).expand({ v });
}

/** The styles know one level. What lies deeper goes as JSON. */
function flatten(value: unknown, { json }: Style): Flat {
  if (json) return JSON.stringify(value);
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(scalarText);
  if (!isFields(value)) return scalarText(value);
  const present = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(present.map(([key, inner]) => [key.toWellFormed(), scalarText(inner)]));
}
