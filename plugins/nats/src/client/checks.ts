// The kernel checks requests. These are the options that never reach it, where a misspelt filter would match everything.
import { Channel, MAX_TIMER_MS } from "@postern/protocol";
import { BusError } from "./errors.ts";

type Rule = [holds: (value: unknown) => boolean, expected: string];

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
const text: Rule = [(value) => typeof value === "string" && value !== "" && value.isWellFormed(), "non-empty text"];
const checkedAtLogin: Rule = [() => true, ""];

const CLIENT: Record<string, Rule> = {
  servers: checkedAtLogin,
  authenticator: checkedAtLogin,
  tls: checkedAtLogin,
  prefix: text,
  user: text,
  pass: text,
  token: text,
  nkey: text,
  creds: text,
  inboxPrefix: text,
  principal: text,
  timeoutMs: [(ms) => isCount(ms) && ms > 0 && ms <= MAX_TIMER_MS, `a whole number from 1 to ${MAX_TIMER_MS}`],
  patienceMs: [(ms) => typeof ms === "number" && ms >= 0, "0 or more"],
};

const { principal: _, ...CHAT } = { ...CLIENT, surface: text } as Record<string, Rule>;

const FILTER: Record<string, Rule> = {
  principal: text,
  sessionId: text,
  runId: text,
  channel: [(value) => Channel.enum.includes(value as Channel), `one of ${Channel.enum.join(", ")}`],
  type: text,
  after: [(value) => value === "now" || isCount(value), 'a cursor or "now"'],
  limit: [(value) => value === Number.POSITIVE_INFINITY || isCount(value), "a whole number"],
  durable: [
    (name) => typeof name === "string" && /^[\w-]{1,64}$/.test(name),
    "up to 64 letters, digits, dashes and underscores",
  ],
  signal: [(value) => value instanceof AbortSignal, "an AbortSignal"],
};

export function checkClientOptions(options: object): void {
  check(CLIENT, options, "invalid_config");
}

export function checkChatOptions(options: object): void {
  check(CHAT, options, "invalid_config");
}

export function checkFilter(filter: object): void {
  check(FILTER, filter, "invalid_input");
}

function check(rules: Record<string, Rule>, options: object, code: string): void {
  if (typeof options !== "object" || options === null) throw new BusError(code, "The options must be an object.");
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    const rule = Object.hasOwn(rules, name) ? rules[name] : undefined;
    if (rule === undefined) throw new BusError(code, `${name} is not an option.`);
    const [holds, expected] = rule;
    if (!holds(value)) throw new BusError(code, `${name} must be ${expected}.`);
  }
}
