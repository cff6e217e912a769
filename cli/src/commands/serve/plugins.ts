import { agent } from "@postern/agent";
import { chat } from "@postern/chat";
import { webConsole } from "@postern/console";
import { type GatewayPlugin, gateway } from "@postern/gateway";
import type { Plugin } from "@postern/kernel";
import { messageOf } from "@postern/protocol/values";
import type { Config } from "../../config/load.ts";
import { UsageError } from "../../exit.ts";

export interface GatewayFlags {
  port?: number;
  host?: string;
  newTokens?: boolean;
}

/** What is loaded unless the config has it, besides the gateway. */
const DEFAULTS: Record<string, () => Plugin> = { agent, chat, console: webConsole };

/** The config's plugins, and those that it lacks. The flags override its gateway's options. */
export function withGateway(
  options: Config["options"],
  flags: GatewayFlags,
): { options: Config["options"]; gateway: GatewayPlugin } {
  const given = options.plugins ?? [];
  const configured = given.find((plugin) => plugin?.id === "gateway") as GatewayPlugin | undefined;
  const { port, host, newTokens } = { ...configured?.options, ...flags };
  try {
    const served = gateway({ ...configured?.options, port, host, newTokens });
    const lacking = Object.entries(DEFAULTS).filter(([id]) => !given.some((plugin) => plugin?.id === id));
    const plugins = [...given.filter((plugin) => plugin !== configured), ...lacking.map(([, make]) => make()), served];
    return { options: { ...options, plugins }, gateway: served };
  } catch (cause) {
    throw new UsageError(messageOf(cause), { cause });
  }
}
