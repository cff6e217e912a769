import { type ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";

const CODES = {
  400: "invalid_input",
  401: "unauthorized",
  403: "forbidden",
  404: "not_found",
  405: "method_not_allowed",
  426: "upgrade_required",
  429: "limit_exceeded",
  500: "internal_error",
  503: "unavailable",
};

/** An HTTP error, with the body `{ error: { code, message } }`. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly #status: keyof typeof CODES;

  constructor(status: keyof typeof CODES, message: string) {
    super(message);
    this.#status = status;
  }

  respond(response: ServerResponse): void {
    const { headers, body } = this.#form();
    response.writeHead(this.#status, headers).end(body);
  }

  /** A request for an upgrade has no response object. */
  hangUp(socket: Duplex): void {
    const { headers, body } = this.#form();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const head = `HTTP/1.1 ${this.#status} ${STATUS_CODES[this.#status]}\r\n${lines.join("")}`;
    socket.end(`${head}\r\n${body}`, () => socket.destroy());
  }

  #form(): { headers: Record<string, string>; body: string } {
    const body = JSON.stringify({ error: { code: CODES[this.#status], message: this.message } });
    const headers = {
      "content-type": "application/json",
      "content-length": `${Buffer.byteLength(body)}`,
      connection: "close",
      ...(this.#status === 401 && { "www-authenticate": 'Bearer realm="postern"' }),
      ...(this.#status === 405 && { allow: "GET, HEAD" }),
    };
    return { headers, body };
  }
}
