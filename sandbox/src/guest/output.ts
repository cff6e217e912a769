import { fit, type Json, jsonBytes, utf8Bytes } from "@postern/protocol/values";
import { formatArguments, formatTable } from "./format.ts";
import { toJson } from "./json.ts";
import * as limits from "./limits.ts";

type Level = "warn" | "error" | undefined;

/** More than an item takes around its content. */
const ITEM_BYTES = 48;
const { stringify } = JSON;

let outbox = "";
let usedBytes = 2;
let full = false;
let valueWasCut = false;

function room(): number {
  return Math.max(limits.maxOutputBytes - usedBytes - ITEM_BYTES, 0);
}

/** Once the output is full, printing costs nothing, so that a flood cannot fill the memory. */
function print(content: () => Json, wrap: (content: Json) => object): void {
  if (full) return;
  const whole = content();
  const kept = fit(whole, room());
  full = kept !== whole;
  const text = stringify(wrap(kept));
  usedBytes += utf8Bytes(text) + 1;
  outbox += outbox === "" ? text : `,${text}`;
}

export function printText(args: unknown[], level: Level): void {
  print(
    () => formatArguments(args, room() + 1),
    (text) => ({ type: "text", text, level }),
  );
}

export function printJson(value: unknown): void {
  print(
    () => toJson(value, "value"),
    (kept) => ({ type: "json", value: kept }),
  );
}

export function createConsole(): object {
  const at =
    (level: Level) =>
    (...args: unknown[]): void =>
      printText(args, level);
  const log = at(undefined);
  const ignore = (): void => {};
  return {
    log,
    info: log,
    debug: log,
    trace: log,
    warn: at("warn"),
    error: at("error"),
    dir: (value: unknown) => log(value),
    table: (data: unknown, columns?: string[]) => void (full || log(formatTable(data, columns, room() + 1))),
    assert: (holds: unknown, ...args: unknown[]) => void (holds || printText(["Assertion failed", ...args], "error")),
    group: (...label: unknown[]) => void (label.length > 0 && log(...label)),
    groupCollapsed: (...label: unknown[]) => void (label.length > 0 && log(...label)),
    groupEnd: ignore,
    time: ignore,
    timeLog: ignore,
    timeEnd: ignore,
    count: ignore,
    clear: ignore,
  };
}

/** The value gets what the output has left, and at least half. The kernel then trims the output to the rest. */
export function valueText(value: Json): string {
  const kept = fit(value, limits.maxOutputBytes - Math.min(usedBytes, limits.maxOutputBytes >> 1));
  valueWasCut = kept !== value;
  const sendsWhole = valueWasCut && jsonBytes(value, limits.maxWholeBytes) <= limits.maxWholeBytes;
  return sendsWhole ? `${stringify(kept)},"whole":${stringify(value)}` : stringify(kept);
}

export function silence(): void {
  full = true;
}

export function wasCut(): boolean {
  return full || valueWasCut;
}

/** The items that have been printed and not taken, as JSON with commas between. */
export function untakenOutput(): string {
  return outbox;
}

export function takeOutput(): string {
  const text = outbox;
  outbox = "";
  return text;
}
