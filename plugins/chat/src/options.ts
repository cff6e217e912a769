import { PosternError, type Static, Type, validated } from "@postern/kernel";
import { MAX_TIMER_MS } from "@postern/protocol";
import { DEFAULT_AGENT } from "@postern/protocol/chat";
import type { ChatAgent, ChatOptions } from "./types.ts";

const closed = { additionalProperties: false };
const Name = Type.String({ minLength: 1 });

const Options = Type.Object(
  {
    // The agent checks the rest of an agent's settings.
    agents: Type.Record(Type.String(), Type.Object({ names: Type.Optional(Type.Array(Name)) }), { default: {} }),
    surfaces: Type.Record(Type.String(), Type.Object({ platforms: Type.Optional(Type.Array(Name)) }, closed), {
      default: {},
    }),
    allowedSenders: Type.Optional(Type.Array(Type.String({ pattern: "^usr-[^-]+-." }))),
    requireMention: Type.Boolean({ default: true }),
    skills: Type.Record(Type.String(), Type.Boolean(), { default: {} }),
    usersDecide: Type.Boolean({ default: true }),
    maxFileBytes: Type.Integer({ minimum: 0, maximum: 2 ** 30, default: 25 * 2 ** 20 }),
    maxOpenMessages: Type.Integer({ minimum: 1, default: 32 }),
    drainMs: Type.Integer({ minimum: 0, maximum: MAX_TIMER_MS, default: 3000 }),
  },
  closed,
);

export type Settings = Omit<Static<typeof Options>, "agents"> & { agents: ReadonlyMap<string, ChatAgent> };

export function readOptions(options: ChatOptions): Settings {
  const { agents, ...rest } = validated(Options, options, "chat", "invalid_config");
  // A surface's id goes into file names and subjects.
  const wrong = Object.keys(rest.surfaces).find((id) => !/^[a-z0-9][a-z0-9_-]{0,63}$/.test(id));
  if (wrong !== undefined) {
    throw new PosternError("invalid_config", `chat.surfaces has "${wrong}". An id takes only a-z, 0-9, _ and -.`);
  }
  return { ...rest, agents: new Map([[DEFAULT_AGENT, {}], ...Object.entries(agents)]) };
}
