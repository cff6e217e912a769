// A request's body, in its media type.
import { fieldsOf, isFields, textOf } from "../document/fields.ts";
import type { Body } from "../operations/body.ts";
import { isUpload, type Upload } from "../schemas/file.ts";
import { mediaKind } from "./media.ts";
import { pairsOf, scalarText, styleOf } from "./styles.ts";

export interface Content {
  type: string;
  bytes: Buffer;
}

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+(;[ -~]*)?$/;

export async function contentOf(body: Body, value: unknown): Promise<Content> {
  const text = (it: string): Content => ({ type: body.mediaType, bytes: Buffer.from(it) });
  switch (body.kind) {
    case "json":
      return text(JSON.stringify(value));
    case "text":
      return text(scalarText(value));
    case "form":
      return text(formPairs(body, value).join("&"));
    case "multipart":
      return multipart(body, value);
    case "binary": {
      const { bytes, type } = fileOf("body", value as Upload);
      // Only where the document leaves the type open may the script choose it.
      return { bytes, type: (body.mediaType === "application/octet-stream" && type) || body.mediaType };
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

async function multipart({ encoding, files }: Body, value: unknown): Promise<Content> {
  const form = new FormData();
  for (const [name, field] of presentFields(value)) {
    const declared = textOf(fieldsOf(encoding[name]).contentType);
    const type = MEDIA_TYPE.test(declared) ? declared : undefined;
    const isJson = type !== undefined && mediaKind(type) === "json" && !files.has(name);
    for (const item of Array.isArray(field) && !isJson ? field : [field]) {
      const isFile = isFields(item) ? files.has(name) || "filename" in item : files.get(name) === "only";
      if (isFile && isUpload(item)) {
        const file = fileOf(name, item);
        form.append(name, new Blob([file.bytes], { type: file.type ?? type }), file.filename ?? name);
      } else if (isJson) form.append(name, new Blob([scalarText(item)], { type }), "");
      else form.append(name, scalarText(item));
    }
  }
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type") as string, bytes: Buffer.from(await encoded.arrayBuffer()) };
}

function presentFields(value: unknown): [string, unknown][] {
  if (!isFields(value)) throw new Error("the body is a form, so it must be an object.");
  return Object.entries(value).filter(([, field]) => field !== null);
}

function fileOf(name: string, upload: Upload): { bytes: Buffer<ArrayBuffer>; type?: string; filename?: string } {
  const { base64, text = "", filename, contentType } = typeof upload === "string" ? { base64: upload } : upload;
  const packed = base64?.replace(/\r?\n/g, "");
  // Buffer.from skips what is not base64, and would send garbage for plain text.
  if (packed !== undefined && (packed.length % 4 !== 0 || !BASE64.test(packed))) {
    throw new Error(`"${name}" is not base64. Give text as { text, filename }.`);
  }
  if (contentType !== undefined && !MEDIA_TYPE.test(contentType)) {
    throw new Error(`the contentType of "${name}" is not a media type.`);
  }
  return {
    bytes: packed === undefined ? Buffer.from(text) : Buffer.from(packed, "base64"),
    type: contentType,
    filename,
  };
}
