import { addTimer, clearTimer, now } from "./clock.ts";
import { REMOVED_GLOBALS, WEB_GLOBALS } from "./contract.ts";
import { keep } from "./dropped.ts";
import { fail, formatStack } from "./failures.ts";
import { createConsole, printJson, printText } from "./output.ts";
import { getRandomValues, random, randomUUID } from "./random.ts";

type Web = Pick<typeof globalThis, (typeof WEB_GLOBALS)[number]>;

const globals = globalThis as Record<string, unknown>;
const { defineProperty } = Object;
let loadWeb: () => Web;
let web: Web | "loading" | undefined;

/** Defines a global that is made on first use, and that a script may replace like any other. */
export function lazyGlobal(name: string, create: () => unknown): void {
  const set = (value: unknown): void => {
    defineProperty(globals, name, { value, writable: true, configurable: true });
  };
  const get = (): unknown => {
    const value = create();
    if (value !== undefined) set(value);
    return value;
  };
  defineProperty(globals, name, { get, set, configurable: true });
}

/** Undefined while they load, so that libraries which look for native ones find none. */
export function webGlobals(): Web | undefined {
  if (web === "loading") return undefined;
  if (web === undefined) {
    web = "loading";
    web = loadWeb();
  }
  return web;
}

export function installGlobals(load: () => unknown): void {
  loadWeb = load as () => Web;
  for (const name of REMOVED_GLOBALS) delete globals[name];
  for (const name of WEB_GLOBALS) lazyGlobal(name, () => webGlobals()?.[name]);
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
function replaceConstructor<T extends { name: string; prototype: object }>(real: T, traps: ProxyHandler<T>): void {
  const replacement = new Proxy(real, Object.setPrototypeOf(traps, null));
  real.prototype.constructor = replacement as unknown as () => void;
  globals[real.name] = replacement;
}

function pinDate(): void {
  const { construct } = Reflect;
  Date.now = now;
  replaceConstructor(Date, {
    construct: (real, args, target) => construct(real, args.length === 0 ? [now()] : args, target),
    apply: (real) => new real(now()).toString(),
  });
}

/** Their memory is not counted against the isolate's limit. */
function refuseResizableBuffers(): void {
  const { construct } = Reflect;
  replaceConstructor(ArrayBuffer, {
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
