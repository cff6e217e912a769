// One request and its answer. It uses node:http and not fetch, which does not tell whether a request left the host,
// and sends one again by itself after a 421.
import http, { type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import https from "node:https";
import { promisify } from "node:util";
import { brotliDecompress, unzip } from "node:zlib";
import { messageOf } from "@postern/protocol";
import { isRead } from "../operations/routes.ts";
import type { Request } from "./request.ts";

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  /** The body, or why it could not be read whole. */
  body: Buffer | Error;
}

export class NoAnswer extends Error {
  /** False if no connection was made, so that the server cannot have seen the request. */
  readonly mayHaveArrived: boolean;

  constructor(cause: unknown, mayHaveArrived: boolean) {
    super(messageOf(cause));
    this.mayHaveArrived = mayHaveArrived;
  }
}

/** Throws `NoAnswer` unless a status arrives. */
export function send(request: Request, maxBytes: number, signal: AbortSignal): Promise<Answer> {
  const { method, url, content } = request;
  const isSecure = url.protocol === "https:";
  const client = isSecure ? https : http;
  const headers = {
    "accept-encoding": "gzip, br",
    ...request.headers,
    ...(content && { "content-type": content.type, "content-length": content.bytes.length }),
  };
  // A kept connection may be closing just as it is used, which would leave a write's outcome unknown.
  const { options } = client.globalAgent as { options?: http.AgentOptions };
  const agent = isRead(method) ? undefined : new client.Agent({ ...options, keepAlive: false });
  return new Promise((resolve, reject) => {
    let connected = false;
    let answered = false;
    const outgoing = client.request(url, { method, headers, agent, signal }, (response) => {
      answered = true;
      const finish = (body: Answer["body"]): void =>
        resolve({ status: response.statusCode as number, headers: response.headers, body });
      readBody(response, maxBytes).then(finish, finish);
    });
    outgoing.on("socket", (socket) => {
      connected = !socket.connecting;
      if (!connected) socket.once(isSecure ? "secureConnect" : "connect", () => (connected = true));
    });
    const fail = (error: Error): void => {
      if (answered) return;
      answered = true;
      if (isRead(method) && outgoing.reusedSocket && !signal.aborted) resolve(send(request, maxBytes, signal));
      else reject(new NoAnswer(error, connected));
    };
    outgoing.on("error", fail).on("close", () => fail(new Error("the connection closed")));
    outgoing.end(content?.bytes);
  });
}

/** The bound holds before and after decompression. */
async function readBody(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const tooLarge = (): Error => new Error(`it is larger than ${maxBytes} bytes (maxResponseBytes)`);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const encoding = response.headers["content-encoding"]?.toLowerCase() ?? "";
  if (size === 0 || !/^(gzip|deflate|br)$/.test(encoding)) return bytes;
  const decompress = encoding === "br" ? promisify(brotliDecompress) : promisify(unzip);
  return decompress(bytes, { maxOutputLength: maxBytes }).catch((error) => {
    throw error.code === "ERR_BUFFER_TOO_LARGE" ? tooLarge() : error;
  });
}
