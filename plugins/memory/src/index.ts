import { type Plugin, type PluginContext, Type, validated } from "@postern/kernel";
import { Memory } from "./memory.ts";

export interface MemoryOptions {
  /** For each session: its keys and the JSON of its values, in all. 32 MiB when left out. */
  maxBytes?: number;
  /** For each session. 1,000 when left out. */
  maxKeys?: number;
}

const strict = { additionalProperties: false };
const Options = Type.Object(
  {
    maxBytes: Type.Integer({ minimum: 1, default: 32 * 1024 * 1024 }),
    maxKeys: Type.Integer({ minimum: 1, maximum: 10_000, default: 1000 }),
  },
  strict,
);
const key = Type.String({ minLength: 1, maxLength: 1024 });
const Keyed = Type.Object({ key }, strict);

/** Gives scripts the global `store`, which keeps JSON for the later scripts of a session, and cut results whole. */
export function memory(options: MemoryOptions = {}): Plugin {
  const quota = validated(Options, options, "memory()", "invalid_config") as Required<MemoryOptions>;
  return {
    id: "memory",
    setup(ctx) {
      const kept = new Memory(ctx.storage, quota);
      registerStore(ctx, kept);
      ctx.hook("amendResult", async (execution, { whole }) => {
        if (whole === undefined || execution.code === undefined) return undefined;
        if (!(await execution.catalog()).tools.has("store_get")) return undefined;
        const name = await kept.keepResult(execution, whole);
        if (name === undefined) return undefined;
        const reach = `await store.get(${JSON.stringify(name)})`;
        return { advice: `The value was cut. A later script gets all of it with ${reach}, and can return a part.` };
      });
    },
  };
}

/** A change is an idempotent write, so the reads that led to it are journaled first and a replay changes nothing twice. */
function registerStore(ctx: PluginContext, kept: Memory): void {
  const read = { effect: "read", internal: true } as const;
  const write = { effect: "write", internal: true, idempotent: true } as const;
  const get = ctx.tool({
    ...read,
    name: "store_get",
    description: "The value that was set, or null.",
    input: Keyed,
    execute: (input, call) => kept.get(call, input.key),
  });
  const set = ctx.tool({
    ...write,
    name: "store_set",
    description: "Keep a JSON value. null removes the key.",
    input: Type.Object({ key, value: Type.Optional(Type.Unknown()) }, strict),
    output: Type.Null(),
    execute: (input, call) => kept.set(call, input.key, input.value ?? null).then(() => null),
  });
  const keys = ctx.tool({
    ...read,
    name: "store_keys",
    description: "The keys that have a value.",
    input: Type.Object({}, strict),
    output: Type.Array(Type.String()),
    execute: (_, call) => kept.keys(call),
  });
  ctx.namespace({
    id: "store",
    globalName: "store",
    description: "Memory for later scripts of this session.",
    sharedScope: true,
    createScope: ({ tool, alias }) => ({
      get: tool(get, ([name]) => ({ key: name }), { parameters: { key } }),
      set: tool(set, ([name, value]) => ({ key: name, value }), { parameters: { key, value: Type.Unknown() } }),
      delete: alias(tool(set, ([name]) => ({ key: name }), { parameters: { key } })),
      keys: tool(keys, () => ({}), { parameters: {} }),
    }),
  });
}
