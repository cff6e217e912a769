// The page's requests over HTTP: POST /console/api/<name>, with JSON both ways.
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { PosternError, type Static, Type, validated } from "@postern/kernel";

const MAX_BODY_BYTES = 8 * 1024 * 1024;
const STATUS: Partial<Record<PosternError["code"], number>> = { not_found: 404, limit_exceeded: 413, closed: 503 };

interface Request<Fields extends Type.TProperties, Reply> {
  params: Type.TObject<Fields>;
  answer(params: Static<Type.TObject<Fields>>): Promise<Reply>;
}

export function defineRequest<Fields extends Type.TProperties, Reply>(
  fields: Fields,
  answer: Request<Fields, Reply>["answer"],
): Request<Fields, Reply> {
  return { params: Type.Object(fields, { additionalProperties: false }), answer };
}

export async function answer(
  requests: Record<string, { params: Type.TSchema; answer(params: never): Promise<unknown> }>,
  request: IncomingMessage,
  response: ServerResponse,
  url: URL,
): Promise<void> {
  const reply = (status: number, body: object): void =>
    void response
      .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
      .end(JSON.stringify(body));
  try {
    const name = url.pathname.slice("/console/api/".length);
    const found = request.method === "POST" && Object.hasOwn(requests, name) ? requests[name] : undefined;
    if (found === undefined) throw new PosternError("not_found", `There is no ${request.method} ${url.pathname}.`);
    const params = validated(found.params, await bodyOf(request), "request");
    reply(200, { value: await found.answer(params as never) });
  } catch (error) {
    if (!(error instanceof PosternError)) throw error;
    reply(STATUS[error.code] ?? 400, { error: { code: error.code, message: error.message } });
  }
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES)) {
    throw new PosternError("limit_exceeded", `A request needs a Content-Length of at most ${MAX_BODY_BYTES} bytes.`);
  }
  return json(request).catch(() => {
    throw new PosternError("invalid_input", "The request is not JSON.");
  });
}
