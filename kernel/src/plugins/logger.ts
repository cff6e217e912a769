import { createRequire } from "node:module";
import { type Json, normalize } from "@postern/protocol";
import type { Logger } from "pino";
import { NO_NAMES, PREVIEW_BYTES, type SecretNames, Secrets } from "../events/secrets.ts";

/** pino is loaded on first use, which most short-lived kernels never reach. */
export function lazyLogger(given: Logger | undefined, concealed: readonly string[]): () => Logger {
  let logger: Logger | undefined;
  const load = (): Logger => {
    const pino = createRequire(import.meta.url)("pino") as typeof import("pino");
    return pino({ name: "postern", level: "warn" }, process.stderr);
  };
  return () => {
    logger ??= redactingLogger(given ?? load(), {}, concealed);
    return logger;
  };
}

/** A child logger whose fields are redacted and bounded as in events. */
export function redactingLogger(
  parent: Logger,
  bindings: object,
  concealed: readonly string[],
  names: () => SecretNames = () => NO_NAMES,
): Logger {
  return parent.child(bindings, {
    formatters: { log: (fields) => redactFields(fields, names(), new Secrets(concealed)) },
  });
}

function redactFields(fields: object, names: SecretNames, secrets: Secrets): object {
  const entries = Object.entries(fields).map(([key, value]): [string, unknown] => {
    if (value instanceof Error) return [key, redactError(value, names, secrets)];
    try {
      const hidden = secrets.hide({ [key]: normalize(value, key) }, names) as Record<string, Json>;
      return [key, secrets.redact(hidden[key] ?? null, NO_NAMES)];
    } catch {
      return [key, "[no JSON form]"];
    }
  });
  return Object.fromEntries(entries);
}

/** An HTTP client's error often carries the request, headers and all. */
function redactError(error: Error, names: SecretNames, secrets: Secrets): Error {
  const own = Object.entries(error).filter(([, value]) => !(value instanceof Error));
  const fields = redactFields(Object.fromEntries(own), names, secrets);
  const text = (it: unknown): string => secrets.redact(`${it}`, NO_NAMES, 2 * PREVIEW_BYTES) as string;
  const cause = error.cause instanceof Error ? `: ${error.cause.message}` : "";
  return Object.assign(new Error(text(error.message + cause)), fields, { stack: text(error.stack) });
}
