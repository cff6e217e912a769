import { realpath } from "node:fs/promises";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import SwaggerParser from "@apidevtools/swagger-parser";
import { messageOf } from "@postern/protocol";
import { type Fields, fieldsOf, isFields, type Warn } from "./fields.ts";
import { parseFile, parseText } from "./parse.ts";

export type Spec = string | URL | object;
type $Refs = SwaggerParser["$refs"];

const URL_START = /^\w+:\/\//;
/** Where a document that is no file is taken to be. */
const NOWHERE = "file:///postern/document";
/** Stands for a file that was not read. */
const UNREAD = "x-postern-unread";

/** A document and the files that it refers to. Nothing in it is changed. */
export class Document {
  readonly root: Fields;
  /** The paths of the files that were read. */
  readonly files: readonly string[];
  readonly #refs: $Refs;

  constructor(root: Fields, refs: $Refs, files: readonly string[]) {
    this.files = files;
    this.root = root;
    this.#refs = refs;
  }

  /** What a `$ref` names, or undefined. */
  find(ref: string): unknown {
    try {
      const found: unknown = this.#refs.get(ref);
      return isFields(found) && UNREAD in found ? undefined : (found ?? undefined);
    } catch {
      return undefined;
    }
  }

  /** The schema itself, or the one that it refers to. Empty if there is none. */
  target(schema: unknown): Fields {
    const { $ref } = fieldsOf(schema);
    return fieldsOf(typeof $ref === "string" ? this.find($ref) : schema);
  }

  /** The object itself, or the one that it refers to. Throws if there is none. */
  follow(value: unknown): Fields {
    const { $ref, ...own } = fieldsOf(value);
    if (typeof $ref !== "string") return own;
    const found = this.find($ref);
    if (!isFields(found) || "$ref" in found) throw new Error(`its $ref "${$ref}" leads nowhere`);
    return { ...found, ...own };
  }
}

/** Reads only the document and files in its folder, and fetches nothing. */
export async function loadDocument(spec: Spec, warn: Warn): Promise<Document> {
  const path = await pathOf(spec);
  let root: unknown = spec;
  if (path !== undefined) root = await parseFile(path, warn);
  else if (typeof spec === "string") root = parseText(spec, warn);
  assertOpenApi3(root);
  return gather(root, path, warn);
}

async function gather(root: Fields, path: string | undefined, warn: Warn): Promise<Document> {
  const files = path === undefined ? [] : [path];
  const reads: Promise<unknown>[] = [];
  const read = ({ url }: { url: string }): Promise<unknown> => {
    const reading = readNeighbour(url, path && dirname(path), files, warn).catch((error: unknown) => {
      warn(`A $ref to ${url} is not followed: ${messageOf(error)}.`);
      return { [UNREAD]: true };
    });
    reads.push(reading);
    return reading;
  };
  const parsed = { order: 0, canParse: true, allowEmpty: true, parse: ({ data }: { data: unknown }) => data };
  // The parser would refuse `version: 1.0`, a newer patch of OpenAPI, or no paths, none of which matters here.
  const info = { ...fieldsOf(root.info), version: `${fieldsOf(root.info).version}` };
  const accepted = { ...root, openapi: "3.1.0", swagger: undefined, info, paths: root.paths ?? {} };
  const parser = new SwaggerParser();
  try {
    await parser.resolve(
      path ? pathToFileURL(path).href : NOWHERE,
      accepted as never,
      {
        resolve: { file: false, http: false, neighbour: { order: 0, canRead: true, read } },
        parse: { json: false, yaml: false, text: false, binary: false, parsed },
      } as never,
    );
  } catch (error) {
    // A garbled `$ref` ends the wait, but not the reading of the other files.
    warn(`Not every $ref can be followed: ${messageOf(error)}.`);
    for (const reading of reads) await reading.then(() => setImmediate());
  }
  return new Document(root, parser.$refs, files);
}

/** Whether a `spec` is a file's path, and not a URL or the document itself. */
export function isSpecPath(spec: unknown): spec is string {
  return typeof spec === "string" && !/[\r\n]|^\s*\{/.test(spec) && !URL_START.test(spec);
}

async function pathOf(spec: Spec): Promise<string | undefined> {
  if (isSpecPath(spec)) return realpath(spec);
  const place = spec instanceof URL ? spec.href : spec;
  if (typeof place !== "string" || !URL_START.test(place)) return undefined;
  if (place.startsWith("file:")) return realpath(fileURLToPath(place));
  throw new Error("it is a URL, and nothing is fetched. Download it and give its path");
}

function assertOpenApi3(root: unknown): asserts root is Fields {
  const { openapi, swagger } = fieldsOf(root);
  if (/^3(\.|$)/.test(`${openapi}`)) return;
  if (swagger === undefined) throw new Error('it is not OpenAPI 3: it needs an "openapi" field such as "3.1.0"');
  throw new Error("it is Swagger 2, and OpenAPI 3.0 or 3.1 is needed. Convert it, as with swagger2openapi");
}

async function readNeighbour(place: string, folder: string | undefined, files: string[], warn: Warn): Promise<unknown> {
  const url = new URL(place, "file:///");
  if (url.protocol !== "file:" || url.host !== "") throw new Error("nothing is fetched");
  if (folder === undefined) throw new Error("only a document that is given as a path can refer to files");
  const path = await realpath(fileURLToPath(url));
  const way = relative(folder, path);
  if (way.split(sep)[0] === ".." || isAbsolute(way)) throw new Error("it is outside the document's folder");
  files.push(path);
  const value = await parseFile(path, warn);
  makeAbsolute(value, url);
  return value ?? {};
}

/** So that a `$ref` means the same once it is taken out of its file. */
function makeAbsolute(root: unknown, base: URL): void {
  const values = new Set([root]);
  for (const value of values) {
    if (typeof value !== "object" || value === null) continue;
    if (isFields(value) && typeof value.$ref === "string")
      value.$ref = URL.parse(value.$ref, base.href)?.href ?? value.$ref;
    for (const inner of Object.values(value)) if (typeof inner === "object") values.add(inner);
  }
}
