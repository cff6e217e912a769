// What a failed attempt means, and how long to wait before the next.
import { messageOf } from "@postern/protocol";
import type { Endpoint } from "./endpoint.ts";

const MAX_MESSAGE_LENGTH = 1000;
const MAX_BACKOFF_MS = 30_000;
/** A server that asks for a longer pause is out of service, and the user should hear that now. */
const MAX_RETRY_AFTER_MS = 120_000;
const OVERFLOW = /context[_ ](length|window|size)|maximum (context|model length)|prompt is too long|too many tokens/i;
const NO_TOOL_CALLING = /does not support tools|--enable-auto-tool-choice|requires --jinja/i;
const LASTING_CODES = /^(insufficient_quota|invalid_\w+)$/;

/** Safe to store and show: it has no key in it, and no cause that could hold one. */
export class ModelFault extends Error {
  /** `overflow`: a shorter history may succeed. `plain_reasoning`: the model takes no encrypted reasoning. */
  readonly kind: "passing" | "lasting" | "overflow" | "plain_reasoning";
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelFault["kind"], message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

export function faultOf(thrown: unknown, endpoint: Endpoint): ModelFault {
  const { status, code, headers } = thrown as { status?: number; code?: unknown; headers?: Headers };
  // It is classified as it came, since removing a placeholder key such as "x" breaks up its words.
  const said = innermostMessage(thrown);
  const shown = endpoint.scrubError(said).slice(0, MAX_MESSAGE_LENGTH);
  const message = `The model server at ${endpoint.origin} ${status ? "answered" : "failed:"} ${shown}`;
  if (status === 401) return new ModelFault("lasting", `${message} Check OPENAI_API_KEY.`);
  if (status === 404) return new ModelFault("lasting", `${message} Check the model's name and OPENAI_BASE_URL.`);
  if (status !== 429 && OVERFLOW.test(`${code} ${said}`)) return new ModelFault("overflow", message);
  if (/encrypted content is not supported/i.test(said)) return new ModelFault("plain_reasoning", message);
  if (NO_TOOL_CALLING.test(said)) {
    return new ModelFault("lasting", `${message} (The strategy "directive" needs no tool calling.)`);
  }
  const passing = status === undefined || status >= 500 || [408, 409, 429].includes(status);
  if (!passing || LASTING_CODES.test(`${code}`)) return new ModelFault("lasting", message);
  const waitMs = retryAfterMs(headers);
  if (waitMs === undefined || waitMs <= MAX_RETRY_AFTER_MS) return new ModelFault("passing", message, waitMs);
  return new ModelFault("lasting", `${message} It asks to wait ${Math.ceil(waitMs / 1000)} s.`);
}

/** Doubles, less up to a quarter, so that runs which failed together do not retry together. */
export function backoffMs(firstMs: number, attempt: number): number {
  const full = Math.min(firstMs * 2 ** (attempt - 1), Math.max(firstMs, MAX_BACKOFF_MS));
  return Math.round(full * (1 - Math.random() / 4));
}

/** "Connection error" says less than the ECONNREFUSED beneath it. */
function innermostMessage(thrown: unknown, depth = 0): string {
  const cause = (thrown as Error | undefined)?.cause;
  return cause && depth < 4 ? innermostMessage(cause, depth + 1) : messageOf(thrown);
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after") ?? "";
  const forms = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    after === "" ? Number.NaN : Number(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const ms = forms.find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(ms, 0);
}
