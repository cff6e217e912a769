import { unescape as percentDecode } from "node:querystring";
import type { Presented } from "../credentials/credentials.ts";
import type { Fields } from "../document/fields.ts";
import type { Operation } from "../operations/operations.ts";
import { slotOf } from "../operations/parameters.ts";
import { type Content, contentOf } from "./content.ts";
import { fillPath } from "./path.ts";
import { encode, headerText, pairsOf, pathText } from "./styles.ts";

export const HEADER_VALUE = /^[\t\x20-\x7e\xa0-\xff]*$/;

export interface Request {
  method: string;
  url: URL;
  /** Names are in lower case. */
  headers: Record<string, string>;
  content?: Content | undefined;
}

/** The request for a valid input, without credentials. Throws for input that would change more than its values. */
export function requestOf(operation: Operation, input: Fields, hostSlots: ReadonlySet<string>): Request {
  const { method, baseUrl, body, expected } = operation;
  const texts = new Map<string, string>();
  const pairs = { query: [] as string[], cookie: [] as string[] };
  const headers: Request["headers"] = { "user-agent": "postern", accept: acceptOf(expected?.mediaType) };
  const fixed = new URLSearchParams(operation.path.split("?")[1]);
  // Some frameworks take `_method` for the request's method.
  const isReserved = (place: string, name: string): boolean =>
    name === "_method" || hostSlots.has(slotOf(place, name)) || (place === "query" && fixed.has(name));
  for (const { place, name, key, style, fallback } of operation.parameters) {
    const value = input[key] ?? fallback;
    if (value === undefined) continue;
    if (place === "path") texts.set(name, pathText(name, value, style));
    else if (place === "header") {
      const text = headerText(value, style);
      if (!HEADER_VALUE.test(text)) throw new Error(`the header "${name}" must be one line of Latin-1 text.`);
      headers[name.toLowerCase()] = text;
    } else {
      for (const pair of pairsOf(name, value, style)) {
        // The keys of an exploded object become names.
        const sent = percentDecode(pair.slice(0, pair.indexOf("=")));
        if (sent !== name && isReserved(place, sent)) {
          throw new Error(`"${key}" must not have the key "${sent}".`);
        }
        pairs[place].push(pair);
      }
    }
  }
  if (pairs.cookie.length > 0) headers.cookie = pairs.cookie.join("; ");
  const filled = fillPath(operation.path, texts);
  const url = new URL(baseUrl + filled.path);
  url.search = [...filled.pairs, ...pairs.query].join("&");
  const value = operation.bodyIn(input);
  return { method, url, headers, content: body && value !== undefined ? contentOf(body, value) : undefined };
}

export function withCredentials(request: Request, presented: readonly Presented[]): Request {
  const url = new URL(request.url);
  const headers = { ...request.headers };
  for (const { place, name, value } of presented) {
    const header = name.toLowerCase();
    if (place === "query") {
      const pair = `${encode(name)}=${encode(value)}`;
      if (!url.searchParams.has(name)) url.search += url.search === "" ? pair : `&${pair}`;
    } else if (place === "cookie" || header === "cookie") {
      headers.cookie = [place === "cookie" ? `${name}=${value}` : value, headers.cookie].filter(Boolean).join("; ");
    } else headers[header] = value;
  }
  return { ...request, url, headers };
}

function acceptOf(mediaType = "application/json"): string {
  return mediaType === "application/octet-stream" ? "*/*" : `${mediaType}, */*;q=0.1`;
}
