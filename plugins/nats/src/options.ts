import { Type, validated } from "@postern/kernel";
import { PosternError } from "@postern/protocol";
import { Subjects } from "@postern/protocol/bus";
import { type BusOptions, type Login, loginFrom } from "./wire/login.ts";

/** For streams that the kernel makes. One that exists is left as its operator set it. */
export interface StreamOptions {
  /** How long events are kept. 30 days when left out. */
  maxAgeMs?: number;
  /** Beyond this, the oldest events are dropped. No limit when left out. */
  maxBytes?: number;
  replicas?: number;
}

export interface NatsOptions extends BusOptions {
  stream?: StreamOptions;
  /** False publishes events and answers no requests. A short-lived kernel (`resume: false`) never answers any. */
  serve?: boolean;
  /** What a request's reply subject may start with, besides `_INBOX`. */
  replyPrefixes?: readonly string[];
  cluster?: boolean;
}

export interface Settings {
  serve: boolean;
  login: Login;
  subjects: Subjects;
  stream: StreamOptions;
  replyPrefixes: readonly string[];
}

const strict = { additionalProperties: false };
const text = Type.String({ minLength: 1 });
const Stream = Type.Object({
  maxAgeMs: Type.Integer({ minimum: 1000, maximum: 9e12 }),
  maxBytes: Type.Integer({ minimum: 1024 }),
  replicas: Type.Integer({ minimum: 1, maximum: 5 }),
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
    cluster: Type.Boolean(),
  }),
  strict,
);

export function settingsFrom(options: NatsOptions): Settings {
  validated(Options, options, "nats()", "invalid_config");
  if (options.cluster) {
    throw new PosternError(
      "unsupported",
      "nats({ cluster: true }) is not supported: runs are stored in the data folder.",
    );
  }
  const { prefix, stream = {}, serve = true, replyPrefixes = [] } = options;
  return { login: loginFrom(options), subjects: new Subjects(prefix), stream, serve, replyPrefixes };
}
