import { PosternError } from "../errors.ts";
import { type Area, ENDPOINTS, type EndpointName } from "./endpoints.ts";
import { decodeToken, encodeToken } from "./tokens.ts";

/** Of the bus protocol, not of the package. */
export const BUS_VERSION = "1.0.0";
export const DEFAULT_PREFIX = "postern";
/** The name that `nats micro` lists, and the queue group that kernels share. */
export const SERVICE_NAME = "postern";
/** `<id> <count>`, on a message whose body is stored in parts. */
export const PARTS_HEADER = "Postern-Parts";

export interface SubjectFilter {
  sessionId?: string | undefined;
  runId?: string | undefined;
  channel?: string | undefined;
  type?: string | undefined;
}

/** Where the parts of large bodies lie. Whoever may read a message may read its shelf, and nobody else. */
export interface Shelf {
  stream: string;
  /** Part `n` of the body `id` is the message on `<subject>.<id>.<n>`. */
  subject: string;
}

/** Every subject and stream under one prefix. An id that is left out gives a wildcard. */
export class Subjects {
  readonly prefix: string;
  readonly eventStream: string;
  /** Parts of large events, which are kept as long as events are. */
  readonly eventShelf: Shelf;
  /** Parts of large requests, replies and toasts, which are kept for minutes. It holds several shelves. */
  readonly transit: Shelf;

  constructor(prefix: string = DEFAULT_PREFIX) {
    // Stream names are upper-case and have no dots, so capitals or underscores would give two prefixes one stream.
    if (typeof prefix !== "string" || !/^[a-z0-9-]+(\.[a-z0-9-]+)*$/.test(prefix) || prefix.length > 64) {
      throw new PosternError("invalid_config", "prefix must be up to 64 lower-case letters, digits, dashes and dots.");
    }
    const name = prefix.toUpperCase().replaceAll(".", "_");
    this.prefix = prefix;
    this.eventStream = `${name}_EVENTS`;
    this.eventShelf = { stream: `${name}_PARTS`, subject: `${prefix}.parts` };
    this.transit = { stream: `${name}_TRANSIT`, subject: `${prefix}.transit` };
  }

  events({ sessionId, runId, channel, type }: SubjectFilter = {}): string {
    return `${this.prefix}.events.${token(sessionId)}.${token(runId)}.${token(channel)}.${token(type)}`;
  }

  toasts(sessionId?: string): string {
    return `${this.prefix}.toasts.${token(sessionId)}`;
  }

  endpoint(name: EndpointName, principal?: string): string {
    return `${this.prefix}.${name}${principalSuffix(ENDPOINTS[name].area, principal)}`;
  }

  /** All that a chat surface sends lies below this. */
  chat(surface?: string): string {
    return `${this.prefix}.chat.${speaker("surface", surface)}`;
  }

  shelf(area: Area | "toasts", principal?: string): Shelf {
    const { stream, subject } = this.transit;
    return { stream, subject: `${subject}.${area}${principalSuffix(area, principal)}` };
  }
}

/** The JetStream request that reads one part. `part` is `<id>.<n>`. */
export function partAddress({ stream, subject }: Shelf, part: string): string {
  return `$JS.API.DIRECT.GET.${stream}.${subject}.${part}`;
}

function principalSuffix(area: Area | "toasts", principal: string | undefined): string {
  return area === "caller" ? `.${speaker("principal", principal)}` : "";
}

/** A kernel reads who speaks back from the subject, so the token must spell exactly that name. */
function speaker(kind: "principal" | "surface", name: string | undefined): string {
  if (name === undefined) return "*";
  if (typeof name === "string" && decodeToken(encodeToken(name)) === name) return token(name);
  throw new PosternError("invalid_input", `${kind} must be text that takes 1 to 512 characters once it is encoded.`);
}

function token(id: string | undefined): string {
  if (id === "") throw new PosternError("invalid_input", "An id cannot be empty.");
  return id === undefined ? "*" : encodeToken(id);
}
