import { addTimer, clearTimer, now } from "./clock.ts";
import { REMOVED_GLOBALS, WEB_PARTS } from "./contract.ts";
import { keep } from "./dropped.ts";
import { fail, formatStack } from "./failures.ts";
import { createConsole, printJson, printText } from "./output.ts";
import { getRandomValues, random, randomUUID } from "./random.ts";
import { webPart } from "./web-loader.ts";

const globals = globalThis as Record<string, unknown>;
const { defineProperty } = Object;

/** Defines a global that is made on first use, and that a script may replace like any other. */
export function lazyGlobal(name: string, create: () => unknown): void {
  let value: unknown;
  let replaced = false;
  const get = (): unknown => {
    if (!replaced) value ??= create();
    return value;
  };
  const set = (given: unknown): void => {
    value = given;
    replaced = true;
  };
  defineProperty(globals, name, { __proto__: null, get, set, configurable: true } as PropertyDescriptor);
}

export function installGlobals(): void {
  for (const name of REMOVED_GLOBALS) delete globals[name];
  for (const part of Object.keys(WEB_PARTS) as (keyof typeof WEB_PARTS)[]) {
    for (const name of WEB_PARTS[part]) lazyGlobal(name, () => webPart(part)?.[name]);
  }
  const intl = Intl;
  lazyGlobal("Intl", () => pinIntlClock(intl));
  lazyGlobal("console", createConsole);
  pinDate();
  refuseResizableBuffers();
  Error.prepareStackTrace = formatStack;
  Math.random = random;
  globals.crypto = { randomUUID, getRandomValues };
  globals.performance = { now };
  globals.text = (...args: unknown[]) => printText(args, undefined);
  globals.json = printJson;
  globals.setTimeout = (callback: unknown, ms: unknown, ...args: unknown[]) => addTimer(callback, ms, args, false);
  globals.setInterval = (callback: unknown, ms: unknown, ...args: unknown[]) => addTimer(callback, ms, args, true);
  globals.clearTimeout = clearTimer;
  globals.clearInterval = clearTimer;
  globals.queueMicrotask = (callback: () => void) => void runSoon(callback);
}

async function runSoon(callback: () => void): Promise<void> {
  await undefined;
  try {
    keep(callback());
  } catch (error) {
    fail(error);
  }
}

/** The handler has no prototype, or a trap that a script put on Object.prototype would be given the real one. */
function replaceConstructor<T extends { name: string; prototype: object }>(
  real: T,
  traps: ProxyHandler<T> & { __proto__: null },
): void {
  const replacement = new Proxy(real, traps);
  real.prototype.constructor = replacement as unknown as () => void;
  globals[real.name] = replacement;
}

function pinDate(): void {
  const { construct } = Reflect;
  Date.now = now;
  // It leads to Temporal's classes.
  Reflect.deleteProperty(Date.prototype, "toTemporalInstant");
  replaceConstructor(Date, {
    __proto__: null,
    construct: (real, args, target) => construct(real, args.length === 0 ? [now()] : args, target),
    apply: (real) => new real(now()).toString(),
  });
}

/** Their memory is not counted against the isolate's limit. */
function refuseResizableBuffers(): void {
  const { construct } = Reflect;
  replaceConstructor(ArrayBuffer, {
    __proto__: null,
    construct(real, args, target): object {
      if (args[1]?.maxByteLength !== undefined) throw new TypeError("Resizable ArrayBuffers are not available.");
      return construct(real, [args[0]], target);
    },
  });
}

/** Given no date, a formatter would read the real clock. */
function pinIntlClock(intl: typeof Intl): typeof Intl {
  const { prototype } = intl.DateTimeFormat;
  const { formatToParts } = prototype;
  const getFormat = Object.getOwnPropertyDescriptor(prototype, "format")?.get as () => typeof prototype.format;
  prototype.formatToParts = function (date = now()): Intl.DateTimeFormatPart[] {
    return formatToParts.call(this, date);
  };
  defineProperty(prototype, "format", {
    get(): unknown {
      const format = getFormat.call(this);
      return (date = now()) => format(date);
    },
  });
  return intl;
}
