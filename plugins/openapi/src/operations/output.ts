import { messageOf } from "@postern/protocol";
import type { Document } from "../document/document.ts";
import { type Fields, fieldsOf, type Warn } from "../document/fields.ts";
import type { Schemas } from "../schemas/schemas.ts";
import { type Media, preferredMedia } from "./body.ts";
import type { Route } from "./routes.ts";

export interface Output {
  schema: Fields;
  /** What the document says that a success brings. */
  media: Media | undefined;
}

const HEAD: Fields = {
  type: "object",
  properties: { status: { type: "number" }, headers: { type: "object", additionalProperties: { type: "string" } } },
  required: ["status", "headers"],
};

/** What a successful call gives. A response that cannot be understood costs the operation only its type. */
export function outputOf({ method, operation }: Route, document: Document, schemas: Schemas, warn: Warn): Output {
  if (method === "HEAD") return { schema: HEAD, media: undefined };
  const responses = fieldsOf(operation.responses);
  const successes = Object.keys(responses).filter((status) => /^2(\d\d|xx)$/i.test(status));
  const types = new Map<string, Fields>();
  let first: Media | undefined;
  for (const status of successes.length > 0 ? successes : ["default"]) {
    let schema: Fields = status === "204" ? { type: "null" } : {};
    try {
      const chosen = preferredMedia(document.follow(responses[status]).content, document);
      first ??= chosen;
      if (chosen?.kind === "json") schema = schemas.convert(chosen.media.schema);
      else if (chosen?.kind === "text" || chosen?.kind === "form") schema = { type: "string" };
      else if (chosen) schema = { type: "string", description: `${chosen.mediaType}, in base64.` };
      else if (successes.length > 1 && status !== "201") schema = { type: "null" };
    } catch (error) {
      warn(`has an untyped response: ${messageOf(error)}`);
    }
    types.set(JSON.stringify(schema), schema);
  }
  const anyOf = [...types.values()];
  return { schema: anyOf.length === 1 ? (anyOf[0] as Fields) : { anyOf }, media: first };
}
