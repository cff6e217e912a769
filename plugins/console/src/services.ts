import type {} from "@postern/agent";
import type {} from "@postern/chat";
import type { PluginContext, Services } from "@postern/kernel";
import type {} from "@postern/mcp";

/** The console works without any of these, and they may come and go while it is loaded. */
export function optionalService<Name extends "agent" | "chat" | "mcp">(
  ctx: PluginContext,
  name: Name,
): Services[Name] | undefined {
  return ctx.kernel.inspect().services.includes(name) ? (ctx.service(name) as Services[Name]) : undefined;
}
