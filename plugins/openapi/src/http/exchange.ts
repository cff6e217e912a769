import { STATUS_CODES } from "node:http";
import { PosternError, type ToolCall, ToolError } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import type { Credentials, Presented } from "../credentials/credentials.ts";
import type { Fields } from "../document/fields.ts";
import type { Operation } from "../operations/operations.ts";
import { isRead } from "../operations/routes.ts";
import { type Request, requestOf, withCredentials } from "./request.ts";
import { type Answer, NoAnswer, send } from "./transport.ts";
import { bodyValue, headValue } from "./values.ts";

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** What a gateway answers when it has lost the server, perhaps after passing the request on. 52x are Cloudflare's. */
const GATEWAY_FAULTS = new Set([502, 503, 504, 520, 524]);
const MAX_REDIRECTS = 5;
const MAX_QUOTED_CHARS = 500;

export interface Settings {
  credentials: Credentials;
  maxResponseBytes: number;
  redirectOrigins: ReadonlySet<string>;
}

/** One call of an operation: its request, the redirects after it, and what the script is told. */
export class Exchange {
  readonly #operation: Operation;
  readonly #settings: Settings;
  readonly #call: ToolCall;
  #presented: Presented[] = [];

  constructor(operation: Operation, settings: Settings, call: ToolCall) {
    this.#operation = operation;
    this.#settings = settings;
    this.#call = call;
  }

  async run(input: Fields): Promise<unknown> {
    const { credentials } = this.#settings;
    const request = requestOf(this.#operation, input, credentials.slots);
    this.#presented = await credentials.present(this.#operation.credentials, this.#call);
    return this.#follow(request, 0);
  }

  async #follow(request: Request, redirects: number): Promise<unknown> {
    const answer = await this.#send(request);
    const { status, headers } = answer;
    if (!REDIRECTS.has(status) || headers.location === undefined) return this.#valueOf(request, answer);
    const next = (): Promise<unknown> => this.#follow(this.#redirected(request, answer, redirects), redirects + 1);
    if (isRead(request.method) || status !== 303) return next();
    try {
      return await next();
    } catch {
      // 303 says that the write was made. Failing to read its result must not say otherwise.
      return { location: this.#scrub(headers.location) };
    }
  }

  async #send(request: Request): Promise<Answer> {
    try {
      const answer = await send(
        withCredentials(request, this.#presented),
        this.#settings.maxResponseBytes,
        this.#call.signal,
      );
      this.#call.annotate({ status: answer.status });
      return answer;
    } catch (error) {
      const reason = messageOf(error).trim();
      if (error instanceof NoAnswer && error.mayHaveArrived) throw this.#lost(request, `got no answer: ${reason}.`);
      throw new ToolError(this.#say(`was not sent: ${reason}.`));
    }
  }

  /** Throws if the redirect is not to be followed. */
  #redirected({ method, url, headers, content }: Request, answer: Answer, redirects: number): Request {
    const { status } = answer;
    const location = answer.headers.location as string;
    const refuse = (why: string): never => {
      const message = this.#say(`was redirected with HTTP ${status}, which is not followed: ${why}.`);
      throw new ToolError(message, { status, data: { location: this.#scrub(location) } });
    };
    const target = URL.parse(location, url.href);
    if (!isRead(method) && status !== 303) refuse("a write is never sent twice");
    if (redirects >= MAX_REDIRECTS) refuse(`there were more than ${MAX_REDIRECTS}`);
    if (target === null || target.username || target.password) return refuse("its location is not a plain URL");
    const next = { method: isRead(method) ? method : "GET", url: target };
    if (target.origin === url.origin) return { ...next, headers, content: status === 303 ? undefined : content };

    if (!this.#settings.redirectOrigins.has(target.origin)) refuse(`${target.origin} is not in redirectOrigins`);
    if (this.#scrub(target.href) !== target.href) refuse("its location holds a credential");
    this.#presented = [];
    return { ...next, headers: { accept: headers.accept as string, "user-agent": headers["user-agent"] as string } };
  }

  #valueOf(request: Request, answer: Answer): unknown {
    const { status, headers } = answer;
    const { secrets } = this.#settings.credentials;
    const failed = status < 200 || status > 299;
    const value = bodyValue(answer, failed ? "json" : this.#operation.expected?.kind, secrets);
    if (failed) {
      const data = value instanceof Error ? null : value;
      const quoted = data === null ? "" : `: ${typeof data === "string" ? data : JSON.stringify(data)}`;
      const wait = headers["retry-after"] === undefined ? "" : ` (Retry-After: ${headers["retry-after"]})`;
      const summary = `failed with HTTP ${status} ${STATUS_CODES[status] ?? ""}`.trim() + wait;
      const message = this.#say(summary + quoted.slice(0, MAX_QUOTED_CHARS).toWellFormed());
      const turnedAway = status === 503 && wait !== "";
      const mayHaveActed = !isRead(request.method) && GATEWAY_FAULTS.has(status) && !turnedAway;
      throw mayHaveActed ? new PosternError("outcome_unknown", message) : new ToolError(message, { status, data });
    }
    if (request.method === "HEAD") return headValue(answer, secrets);
    if (status === 204) return null;
    if (status === 201 && value === null && headers.location) return { location: this.#scrub(headers.location) };
    if (!(value instanceof Error)) return value;
    throw this.#lost(request, `got HTTP ${status}, but not its whole body: ${value.message}.`, status);
  }

  #lost({ method }: Request, what: string, status?: number): Error {
    const message = this.#say(what);
    return isRead(method) ? new ToolError(message, { status }) : new PosternError("outcome_unknown", message);
  }

  /** It names the template and not the URL, whose query may hold a credential. */
  #say(what: string): string {
    return `${this.#operation.method} ${this.#operation.path} ${this.#scrub(what)}`;
  }

  #scrub(text: string): string {
    return this.#settings.credentials.secrets.scrub(text);
  }
}
