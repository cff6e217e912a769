import { PosternError, type Static, Type, validated } from "@postern/kernel";
import { MAX_TIMER_MS } from "@postern/protocol";
import type { GatewayOptions } from "./types.ts";

const MIB = 2 ** 20;
const Name = Type.String({ minLength: 1 });

const Options = Type.Object(
  {
    host: Type.String({ minLength: 1, default: "127.0.0.1" }),
    port: Type.Optional(Type.Integer({ minimum: 0, maximum: 65_535 })),
    allowedHosts: Type.Array(Name, { default: [] }),
    allowedOrigins: Type.Array(Name, { default: [] }),
    // A token must be able to stand in a subprotocol's name.
    tokens: Type.Record(Type.String(), Type.String({ minLength: 32, maxLength: 512, pattern: "^[A-Za-z0-9._~-]*$" }), {
      default: {},
    }),
    newTokens: Type.Boolean({ default: false }),
    maxFrameBytes: Type.Integer({ minimum: 1024, maximum: 16 * MIB, default: MIB / 4 }),
    maxFramesPerSecond: Type.Integer({ minimum: 1, default: 100 }),
    maxConnections: Type.Integer({ minimum: 1, default: 4096 }),
    maxBufferedBytes: Type.Integer({ minimum: 1024, default: 4 * MIB }),
    maxLagMs: Type.Integer({ minimum: 1, maximum: MAX_TIMER_MS, default: 10_000 }),
    pingMs: Type.Integer({ minimum: 10, maximum: MAX_TIMER_MS, default: 30_000 }),
  },
  { additionalProperties: false },
);

export type Settings = Static<typeof Options>;

export function readOptions(options: GatewayOptions): Settings {
  const settings = validated(Options, options, "gateway", "invalid_config");
  const refuse = (problem: string): never => {
    throw new PosternError("invalid_config", `gateway.${problem}`);
  };
  const tokens = Object.values(settings.tokens);
  if (new Set(tokens).size < tokens.length) refuse("tokens has one token twice. Each surface needs its own.");
  const allowedOrigins = settings.allowedOrigins.map((given) =>
    /^https?:\/\/[^/*]+\/?$/i.test(given) && URL.canParse(given)
      ? new URL(given).origin
      : refuse(`allowedOrigins has "${given}", which is not an origin such as "https://chat.example.com".`),
  );
  const allowedHosts = settings.allowedHosts.map(
    (given) =>
      hostOf(given)?.hostname ?? refuse(`allowedHosts has "${given}", which is not a name such as "chat.example.com".`),
  );
  return { ...settings, allowedOrigins, allowedHosts };
}

/** A name with an optional port, and nothing else, in its normal form. */
export function hostOf(text: string): URL | undefined {
  return /^[\w.:[\]-]+$/.test(text) ? (URL.parse(`http://${text}`) ?? undefined) : undefined;
}
