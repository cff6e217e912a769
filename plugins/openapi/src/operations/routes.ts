import { messageOf } from "@postern/protocol";
import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, isFields, listOf, textOf, type Warn } from "../document/fields.ts";

const METHOD = /^(get|head|post|put|patch|delete|options|trace|query)$/i;

/** An operation as the document has it. */
export interface Route {
  /** In capitals. */
  method: string;
  path: string;
  operation: Fields;
  pathItem: Fields;
}

export function routesOf(document: Document, warn: Warn): Route[] {
  function follow(value: unknown, what: string): Fields | undefined {
    try {
      if (!isFields(value)) throw new Error("it is not an object");
      return document.follow(value);
    } catch (error) {
      warn(`${what} is left out: ${messageOf(error)}.`);
      return undefined;
    }
  }
  return Object.entries(fieldsOf(document.root.paths)).flatMap(([path, value]) => {
    if (path.startsWith("x-")) return [];
    const pathItem = follow(value ?? {}, `The path ${path}`) ?? {};
    return Object.entries(pathItem).flatMap(([key, declared]) => {
      const method = key.toUpperCase();
      const operation = METHOD.test(key) && follow(declared, `${method} ${path}`);
      return operation ? [{ method, path, pathItem, operation }] : [];
    });
  });
}

export function isRead(method: string): boolean {
  return method === "GET" || method === "HEAD";
}

/** The first usable server of the nearest `servers`, with its variables at their defaults. */
export function serverOf({ operation, pathItem }: Route, document: Document): string | undefined {
  const lists = [operation.servers, pathItem.servers, document.root.servers].map(listOf);
  return lists
    .find((list) => list.length > 0)
    ?.map(fieldsOf)
    .map(({ url, variables }) =>
      textOf(url).replace(/\{([^{}]+)\}/g, (whole, name) => `${fieldsOf(fieldsOf(variables)[name]).default ?? whole}`),
    )
    .map(baseOf)
    .find(Boolean);
}

/** The URL without a last slash, if it is plain HTTP or HTTPS and holds nothing that could be a credential. */
export function baseOf(text: string): string | undefined {
  const url = /[{}]/.test(text) ? null : URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, "");
}
