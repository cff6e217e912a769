import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, prose } from "../document/fields.ts";
import { type MediaKind, mediaKind } from "../http/media.ts";
import { UPLOAD } from "../schemas/file.ts";
import { hasType, isBinary } from "../schemas/keywords.ts";
import type { Schemas, Use } from "../schemas/schemas.ts";
import { type ObjectShape, objectShape, possibilities } from "../schemas/shape.ts";
import type { Route } from "./routes.ts";

const PREFERRED: MediaKind[] = ["json", "form", "multipart", "text", "binary"];

export interface Body {
  kind: MediaKind;
  mediaType: string;
  required: boolean;
  schema: Fields;
  /** Where its `$ref`s lead. */
  schemas: Schemas;
  shape: ObjectShape | undefined;
  /** The document's Encoding Objects, by field. */
  encoding: Fields;
  /** The fields that take a file. For those that take nothing else, a bare string is the file's base64. */
  files: Map<string, "only" | "also">;
}

export interface Media {
  kind: MediaKind;
  mediaType: string;
  media: Fields;
}

/** Of the media types that a request or a response may have, the one that suits a script best. */
export function preferredMedia(content: unknown, document: Document): Media | undefined {
  const choices = Object.entries(fieldsOf(content)).map(([mediaType, value]): Media => {
    const media = fieldsOf(value);
    if (!mediaType.includes("*")) return { kind: mediaKind(mediaType), mediaType, media };
    if (mediaType.startsWith("text/")) return { kind: "text", mediaType: "text/plain", media };
    return /^(\*|application)\//.test(mediaType) && media.schema && !isBinary(document.target(media.schema))
      ? { kind: "json", mediaType: "application/json", media }
      : { kind: "binary", mediaType: "application/octet-stream", media };
  });
  const rank = ({ kind, mediaType }: Media): number =>
    mediaType === "application/json" ? -1 : PREFERRED.indexOf(kind);
  return choices.sort((a, b) => rank(a) - rank(b))[0];
}

export function bodyOf({ operation }: Route, document: Document, all: Record<Use, Schemas>): Body | undefined {
  const declared = document.follow(operation.requestBody);
  const chosen = preferredMedia(declared.content, document);
  if (chosen === undefined) return undefined;

  const { mediaType, media } = chosen;
  // As text, a `Uint8Array` would be sent in base64.
  const kind = chosen.kind === "text" && document.target(media.schema).format === "binary" ? "binary" : chosen.kind;
  const schemas = all[kind === "multipart" ? "multipart" : "request"];
  let schema = schemas.convert(media.schema);
  if (kind === "binary") schema = { description: `Sent as ${mediaType}.`, allOf: [UPLOAD] };
  if (kind === "text" && !hasType(schema, "string")) schema = { type: "string", description: `Sent as ${mediaType}.` };
  const description = prose(declared.description, schema.description);
  if (description !== "") schema.description = description;

  const shape = objectShape(schema, schemas);
  const files: Body["files"] = new Map();
  for (const part of kind === "multipart" ? possibilities(schema, schemas) : []) {
    for (const [name, property] of Object.entries(fieldsOf(part.properties))) {
      const kinds = possibilities(fieldsOf(property), schemas);
      if (kinds.includes(UPLOAD)) files.set(name, kinds.some((it) => hasType(it, "string")) ? "also" : "only");
    }
  }
  const required = declared.required === true;
  const encoding = fieldsOf(media.encoding);
  return { kind, mediaType, required, schema, schemas, shape, files, encoding };
}
