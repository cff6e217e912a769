import { createRequire } from "node:module";
import { fit } from "@postern/protocol";
import type { Logger } from "pino";
import { PREVIEW_BYTES, type SecretNames, Secrets } from "../events/secrets.ts";
import { toJson } from "../schemas/json.ts";

/** pino is loaded on first use, which most short-lived kernels never reach. */
export function lazyLogger(given: Logger | undefined): () => Logger {
  let logger = given;
  return () => {
    if (logger === undefined) {
      const pino = createRequire(import.meta.url)("pino") as typeof import("pino");
      logger = pino({ name: "postern", level: "warn" }, process.stderr);
    }
    return logger;
  };
}

/** A child logger whose fields are redacted and bounded as in events. */
export function pluginLogger(parent: Logger, plugin: string, names: () => SecretNames): Logger {
  const log = (fields: object): object => {
    const secrets = new Secrets();
    const hidden = names();
    const entries = Object.entries(fields).map(([key, value]): [string, unknown] => {
      if (value instanceof Error) return [key, value];
      try {
        const clean = secrets.redact({ [key]: toJson(value, key) }, hidden) as Record<string, never>;
        return [key, fit(clean[key] ?? null, PREVIEW_BYTES)];
      } catch {
        return [key, "[no JSON form]"];
      }
    });
    return Object.fromEntries(entries);
  };
  return parent.child({ plugin }, { formatters: { log } });
}
