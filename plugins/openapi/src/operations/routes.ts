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
  return Object.entries(fieldsOf(document.root.paths)).flatMap(([path, value]) => {
    if (path.startsWith("x-")) return [];
    try {
      const pathItem = document.follow(value);
      return Object.entries(pathItem)
        .filter(([key]) => METHOD.test(key))
        .flatMap(([key, operation]) => {
          const method = key.toUpperCase();
          try {
            if (!isFields(operation)) throw new Error("it is not an object");
            return [{ method, path, pathItem, operation: document.follow(operation) }];
          } catch (error) {
            warn(`${method} ${path} is left out: ${messageOf(error)}.`);
            return [];
          }
        });
    } catch (error) {
      warn(`The path ${path} is left out: ${messageOf(error)}.`);
      return [];
    }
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
