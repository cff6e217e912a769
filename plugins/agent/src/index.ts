import { PosternError } from "@postern/kernel";
import type { AgentOptions, AgentPlugin } from "./types.ts";

export type * from "./types.ts";

/** The agent loop. It provides the service "agent", whose methods the plugin object has too. */
export function agent(_options: AgentOptions = {}): AgentPlugin {
  const missing = (): never => {
    throw new PosternError("unsupported", "The agent loop is not built yet.");
  };
  return { id: "agent", setup() {}, start: missing, run: missing, wait: missing, cancel: missing, subscribe: missing };
}
