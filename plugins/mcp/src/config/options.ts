import { type Static, Type } from "@postern/kernel";

const texts = Type.Optional(Type.Array(Type.String()));
const text = Type.Optional(Type.String());
const flag = Type.Optional(Type.Boolean());
const scalar = Type.Union([Type.String(), Type.Number(), Type.Boolean()]);
const table = Type.Optional(Type.Record(Type.String(), Type.Union([scalar, Type.Null()])));

/** One server, as MCP hosts write it. Keys that only another host knows are let through, and ignored. */
export const ServerEntry = Type.Object({
  type: text,
  command: text,
  args: Type.Optional(Type.Array(scalar)),
  cwd: text,
  env: table,
  envFile: text,
  url: text,
  serverUrl: text,
  httpUrl: text,
  headers: table,
  disabled: flag,
  enabled: flag,
  includeTools: texts,
  excludeTools: texts,
  disabledTools: texts,
  trusted: flag,
});
export type ServerEntry = Static<typeof ServerEntry> & Record<string, unknown>;

type Servers = Record<string, ServerEntry>;

export interface McpOptions {
  /** The `mcpServers` block, or a whole file's object or text. These win over entries of the same name in `file`. */
  servers?: Servers | { mcpServers: Servers } | { servers: Servers; inputs?: unknown } | string;
  /** A config file of an MCP host. Of several, the later ones win. */
  file?: string | readonly string[];
  /** Leaves out each server for which this is false. It gets the entry as written, with no variable filled in. */
  filter?: (name: string, entry: ServerEntry) => boolean;
  /** Where servers start, and what relative paths start from. The working folder when left out. */
  workspaceFolder?: string;
  /** How long loading, or a call, waits for a server to start. One that takes longer joins when it is ready. */
  startupTimeoutMs?: number;
}

export const Options = Type.Object(
  {
    servers: Type.Optional(Type.Union([Type.Object({}), Type.String()])),
    file: Type.Optional(Type.Union([Type.String(), Type.Array(Type.String())])),
    filter: Type.Optional(Type.Unsafe<NonNullable<McpOptions["filter"]>>({ type: "function" })),
    workspaceFolder: Type.String({ default: "." }),
    startupTimeoutMs: Type.Integer({ minimum: 1, maximum: 3_600_000, default: 10_000 }),
  },
  { additionalProperties: false },
);
export type Options = Static<typeof Options>;
