import { PosternError } from "@postern/kernel";
import { readOptions } from "./options.ts";
import { createService } from "./service.ts";
import type { AgentOptions, AgentPlugin, AgentService } from "./types.ts";

export { OPENAI_DEFAULT_MODEL } from "./options.ts";
export type * from "./types.ts";

/** The agent loop. It provides the service "agent", whose methods the plugin object has too. */
export function agent(options: AgentOptions = {}): AgentPlugin {
  const read = readOptions(options);
  /** One for each kernel that has the plugin. The plugin's own methods reach the latest. */
  const services = new Set<AgentService>();
  const service = (): AgentService => {
    const latest = [...services].at(-1);
    if (latest !== undefined) return latest;
    throw new PosternError("closed", "No open kernel has this agent. Add it to the plugins of createKernel.");
  };
  return {
    id: "agent",
    setup(ctx) {
      ctx.eventType({ type: "model_turn", channel: "automation" });
      ctx.eventType({ type: "model_retry", channel: "automation" });
      const created = createService(ctx, read);
      ctx.provide("agent", created);
      services.add(created);
      ctx.onUnload(() => services.delete(created));
    },
    start: async (request) => service().start(request),
    run: async (request) => service().run(request),
    wait: async (request) => service().wait(request),
    cancel: async (request) => service().cancel(request),
    unfinished: async (owner) => service().unfinished(owner),
    check: (settings) => service().check(settings),
    subscribe: (listeners) => service().subscribe(listeners),
  };
}
