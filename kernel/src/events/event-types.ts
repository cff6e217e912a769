import {
  type Channel,
  isFields,
  type Json,
  KERNEL_EVENTS,
  normalize,
  PLUGIN_EVENTS,
  PosternError,
} from "@postern/protocol";
import type { TSchema } from "typebox";
import { Check } from "../schemas/check.ts";
import type { Draft } from "./drafts.ts";
import { type SecretNames, type Secrets, secretNames } from "./secrets.ts";

const MAX_PAYLOAD_BYTES = 64 * 1024;

interface EventType {
  channel: Channel;
  check: Check;
  secrets: SecretNames;
}

/** The event types that plugins may emit, each with its one channel. */
export class EventTypes {
  readonly registered = new Map<string, EventType>();
  readonly #builtIn = new Map<string, EventType>(
    Object.entries(PLUGIN_EVENTS).map(([type, { channel, payload }]) => [type, define(channel, payload)]),
  );

  add(type: string, channel: Channel, payload: TSchema = { type: "object" }): () => void {
    const refuse = (problem: string): never => {
      throw new PosternError("invalid_event", `The event type ${JSON.stringify(type)} ${problem}`);
    };
    if (!/^[a-z][a-z0-9_]{0,63}$/.test(type)) refuse("must be lower-case letters, digits and underscores.");
    if (Object.hasOwn(KERNEL_EVENTS, type) || this.#builtIn.has(type) || this.registered.has(type)) refuse("exists.");
    const channels = ["chat", "automation", "tool", "artifact", "error"];
    if (!channels.includes(channel)) refuse(`needs a channel: one of ${channels.join(", ")}.`);
    this.registered.set(type, define(channel, payload));
    return () => this.registered.delete(type);
  }

  /** Checks, redacts and bounds a payload. The `stamp` is put over it, and `names` are redacted as well. */
  draft(type: string, payload: unknown, secrets: Secrets, stamp?: object, names?: SecretNames): Draft {
    const known = this.#builtIn.get(type) ?? this.registered.get(type);
    if (known === undefined) {
      const problem = Object.hasOwn(KERNEL_EVENTS, type)
        ? "is the kernel's own."
        : "is unknown. Register it with ctx.eventType().";
      throw new PosternError("invalid_event", `The event type ${JSON.stringify(type)} ${problem}`);
    }
    const value = normalize(payload, "payload");
    const problem = isFields(value) ? known.check.problem(value, "payload") : "payload must be an object";
    if (problem !== undefined) throw new PosternError("invalid_event", `Invalid ${type} event: ${problem}.`);
    const hidden = names?.size ? names.union(known.secrets) : known.secrets;
    const clean = secrets.redact(value, hidden, MAX_PAYLOAD_BYTES);
    const fields = typeof clean === "object" ? (clean as Record<string, Json>) : {};
    return { type, channel: known.channel, at: Date.now(), payload: JSON.stringify({ ...fields, ...stamp }) };
  }
}

function define(channel: Channel, payload: TSchema): EventType {
  return { channel, check: new Check(payload), secrets: secretNames(payload) };
}
