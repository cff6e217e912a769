// A request's body, in its media type.
import { randomUUID } from "node:crypto";
import { fieldsOf, isFields, textOf } from "../document/fields.ts";
import type { Body } from "../operations/body.ts";
import { isUpload, type Upload } from "../schemas/file.ts";
import { jsonWithLongs } from "../schemas/integers.ts";
import { mediaKind } from "./media.ts";
import { pairsOf, scalarText, styleOf } from "./styles.ts";

export interface Content {
  type: string;
  bytes: Buffer;
}

interface Part {
  name: string;
  bytes: Buffer;
  type?: string;
  filename?: string;
}

const BYTES = "application/octet-stream";
const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/;

export function contentOf(body: Body, value: unknown): Content {
  const text = (it: string): Content => ({ type: body.mediaType, bytes: Buffer.from(it) });
  switch (body.kind) {
    case "json":
      return text(jsonWithLongs(value, body.schema, body.schemas));
    case "text":
      return text(scalarText(value));
    case "form":
      return text(formPairs(body, value).join("&"));
    case "multipart":
      return multipart(partsOf(body, value));
    case "binary": {
      const { bytes, type } = fileOf("body", value as Upload);
      // Only where the document leaves the type open may the script choose it.
      return { bytes, type: (body.mediaType === BYTES && type) || body.mediaType };
    }
  }
}

function formPairs({ encoding }: Body, value: unknown): string[] {
  return presentFields(value).flatMap(([name, field]) => {
    const declared = fieldsOf(encoding[name]);
    const hasStyle = declared.style !== undefined || declared.explode !== undefined;
    const json = !hasStyle && (isFields(field) || mediaKind(textOf(declared.contentType)) === "json");
    return pairsOf(name, field, { ...styleOf(declared, "query"), json });
  });
}

function partsOf({ encoding, files }: Body, value: unknown): Part[] {
  return presentFields(value).flatMap(([name, field]) => {
    const declared = textOf(fieldsOf(encoding[name]).contentType);
    const type = MEDIA_TYPE.test(declared) ? declared : undefined;
    const isJson = type !== undefined && mediaKind(type) === "json" && !files.has(name);
    return (Array.isArray(field) && !isJson ? field : [field]).map((item): Part => {
      const isFile = isFields(item) ? files.has(name) || "filename" in item : files.get(name) === "only";
      if (isFile && isUpload(item)) {
        const file = fileOf(name, item);
        return { ...file, type: file.type ?? type ?? BYTES, filename: file.filename || name };
      }
      const bytes = Buffer.from(scalarText(item));
      return { name, bytes, type: type ?? (typeof item === "object" ? "application/json" : undefined) };
    });
  });
}

/** Not `FormData`, which rewrites the line ends of text, and gives a type only to files. */
function multipart(parts: readonly Part[]): Content {
  const boundary = randomUUID();
  const quoted = (text: string): string => `"${text.replace(/["\\\r\n]/g, encodeURIComponent)}"`;
  const chunks = parts.flatMap(({ name, filename, type, bytes }) => {
    const file = filename === undefined ? "" : `; filename=${quoted(filename)}`;
    const head = [`--${boundary}`, `Content-Disposition: form-data; name=${quoted(name)}${file}`];
    if (type !== undefined) head.push(`Content-Type: ${type}`);
    return [Buffer.from(`${head.join("\r\n")}\r\n\r\n`), bytes, Buffer.from("\r\n")];
  });
  const bytes = Buffer.concat([...chunks, Buffer.from(`--${boundary}--\r\n`)]);
  return { type: `multipart/form-data; boundary=${boundary}`, bytes };
}

function presentFields(value: unknown): [string, unknown][] {
  if (!isFields(value)) throw new Error("the body is a form, so it must be an object.");
  return Object.entries(value).filter(([, field]) => field !== null);
}

function fileOf(name: string, upload: Upload): Part {
  const { base64, text = "", filename, contentType } = typeof upload === "string" ? { base64: upload } : upload;
  const packed = base64?.replace(/\r?\n/g, "");
  // Buffer.from skips what is not base64, and would send garbage for plain text. So would taking it without padding.
  if (packed !== undefined && (packed.length % 4 !== 0 || !BASE64.test(packed))) {
    throw new Error(`"${name}" is not base64 with its padding. Give text as { text, filename }.`);
  }
  if (contentType !== undefined && !MEDIA_TYPE.test(contentType)) {
    throw new Error(`the contentType of "${name}" is not a media type.`);
  }
  return {
    name,
    bytes: packed === undefined ? Buffer.from(text) : Buffer.from(packed, "base64"),
    type: contentType,
    filename,
  };
}
