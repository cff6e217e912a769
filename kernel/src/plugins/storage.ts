import { PosternError } from "@postern/protocol";
import { exceedsBytes, toJson } from "../schemas/json.ts";
import type { Store } from "../store/port.ts";
import type { PluginStorage } from "./types.ts";

export function pluginStorage(store: Store, pluginId: string, maxValueBytes: number): PluginStorage {
  const space = `plugin:${pluginId}`;
  return {
    async get(key) {
      const text = await store.get(space, key);
      return text === undefined ? undefined : JSON.parse(text);
    },
    async set(key, value, { runId } = {}) {
      const text = JSON.stringify(toJson(value, "value"));
      if (exceedsBytes(text, maxValueBytes)) {
        throw new PosternError(
          "limit_exceeded",
          `The value for "${key}" is over ${maxValueBytes} bytes (maxValueBytes).`,
        );
      }
      await store.put({ space, key, value: text, runId });
    },
    delete: (key) => store.put({ space, key }),
    async list(prefix) {
      const items = await store.list(space, { prefix });
      return items.map(({ key, value }) => ({ key, value: JSON.parse(value) }));
    },
  };
}
