import { normalize, PosternError } from "@postern/protocol";
import { exceedsBytes } from "../schemas/json.ts";
import type { Store } from "../store/port.ts";
import type { PluginStorage } from "./types.ts";

export function pluginStorage(store: Store, pluginId: string, maxValueBytes: number): PluginStorage {
  const space = `plugin:${pluginId}`;
  const textOf = (key: string, value: unknown): string => {
    const text = JSON.stringify(normalize(value, "value"));
    if (!exceedsBytes(text, maxValueBytes)) return text;
    throw new PosternError("limit_exceeded", `The value for "${key}" is over ${maxValueBytes} bytes (maxValueBytes).`);
  };
  return {
    async get(key) {
      const text = await store.get(space, key);
      return text === undefined ? undefined : JSON.parse(text);
    },
    set: async (key, value, { runId } = {}) => void (await store.put({ space, key, value: textOf(key, value), runId })),
    add: async (key, value, { runId } = {}) =>
      JSON.parse(await store.add({ space, key, value: textOf(key, value), runId })),
    delete: (key) => store.put({ space, key }),
    async list(prefix) {
      const items = await store.list(space, { prefix });
      return items.map(({ key, value }) => ({ key, value: JSON.parse(value) }));
    },
  };
}
