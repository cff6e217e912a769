import { Type, validated } from "@postern/kernel";
import { Subjects } from "@postern/protocol/bus";
import { type BusOptions, type Login, loginFrom } from "./wire/login.ts";

/** For streams that the kernel makes. One that exists is left as its operator set it. */
export interface StreamOptions {
  /** How long events are kept. 30 days when left out. */
  maxAgeMs?: number;
  /** Beyond this, the oldest events are dropped. No limit when left out. */
  maxBytes?: number;
  /** 1 when left out. With `cluster`, 3 if the server has peers, and it covers the store's streams too. */
  replicas?: number;
}

export interface ClusterOptions {
  /** How long a kernel may be silent before others take its runs. The same on every kernel. 5,000 when left out. */
  leaseMs?: number;
  /** How long to wait for a quorum before a commit fails. 20,000 when left out. */
  outageMs?: number;
}

export interface NatsOptions extends BusOptions {
  stream?: StreamOptions;
  /** False publishes events and answers no requests. A short-lived kernel (`resume: false`) never answers any. */
  serve?: boolean;
  /** What a request's reply subject may start with, besides `_INBOX`. */
  replyPrefixes?: readonly string[];
  /** Keeps everything in JetStream in place of the data folder, as one with every kernel on the same prefix. */
  cluster?: boolean | ClusterOptions;
}

export interface Settings {
  serve: boolean;
  login: Login;
  subjects: Subjects;
  stream: StreamOptions;
  replyPrefixes: readonly string[];
  clustered: boolean;
  timing: Required<ClusterOptions>;
}

const DEFAULT_LEASE_MS = 5000;
/** Outlasts two rounds of an election. */
const DEFAULT_OUTAGE_MS = 20_000;

const strict = { additionalProperties: false };
const text = Type.String({ minLength: 1 });
const Stream = Type.Object({
  maxAgeMs: Type.Integer({ minimum: 1000, maximum: 9e12 }),
  maxBytes: Type.Integer({ minimum: 1024 }),
  replicas: Type.Integer({ minimum: 1, maximum: 5 }),
});
const Cluster = Type.Object({
  leaseMs: Type.Integer({ minimum: 500, maximum: 3_600_000 }),
  outageMs: Type.Integer({ minimum: 0, maximum: 3_600_000 }),
});
const Options = Type.Partial(
  Type.Object({
    servers: Type.Union([text, Type.Array(text)]),
    ...Object.fromEntries(
      ["prefix", "user", "pass", "token", "nkey", "creds", "inboxPrefix"].map((key) => [key, text]),
    ),
    authenticator: Type.Unknown(),
    tls: Type.Object({}),
    stream: Type.Partial(Stream, strict),
    serve: Type.Boolean(),
    replyPrefixes: Type.Array(text),
    cluster: Type.Union([Type.Boolean(), Type.Partial(Cluster, strict)]),
  }),
  strict,
);

export function settingsFrom(options: NatsOptions): Settings {
  validated(Options, options, "nats()", "invalid_config");
  const { prefix, stream = {}, serve = true, replyPrefixes = [], cluster = false } = options;
  const { leaseMs = DEFAULT_LEASE_MS, outageMs = DEFAULT_OUTAGE_MS } = typeof cluster === "object" ? cluster : {};
  return {
    login: loginFrom(options),
    subjects: new Subjects(prefix),
    stream,
    serve,
    replyPrefixes,
    clustered: cluster !== false,
    timing: { leaseMs, outageMs },
  };
}
