import { definePlugin, PosternError, Type } from "@postern/kernel";

const Keyed = Type.Object({ key: Type.String() });

/** A service that counts its writes. A job takes its counts out, so the service itself keeps nothing. */
export function ledger() {
  const counts = new Map();
  const arrivals = new Map();
  const record = ({ key }) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `receipt ${key}`;
  };
  const plugin = definePlugin({
    id: "ledger",
    setup(ctx) {
      const tool = (name, more) => ctx.tool({ name, description: `The ${name} tool.`, input: Keyed, ...more });
      const read = (name, execute) => tool(name, { effect: "read", execute });
      read("echo", ({ key }) => key);
      read("rows", ({ key }) => Array.from({ length: 200 }, (_, n) => ({ n, key })));
      read("broken", ({ key }) => Promise.reject(new Error(`No ${key}.`)));
      read("hang", ({ key }, { signal }) => {
        arrivals.get(key)?.();
        arrivals.delete(key);
        return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      });
      tool("note", { needsApproval: () => false, execute: record });
      tool("charge", { execute: record });
      tool("drop", {
        needsApproval: () => false,
        execute(input) {
          record(input);
          throw new PosternError("outcome_unknown", "The connection dropped.");
        },
      });
    },
  });
  return {
    plugin,
    /** Resolves when a script calls `hang` with this key. */
    hanging: (key) => new Promise((resolve) => arrivals.set(key, resolve)),
    take(key) {
      const count = counts.get(key) ?? 0;
      counts.delete(key);
      return count;
    },
    get untaken() {
      return [...counts.keys()];
    },
  };
}
