import { DEFAULT_AGENT } from "@postern/protocol/chat";
import { type Address, addressOf } from "./address.ts";
import { checkOptions } from "./checks.ts";
import { PlatformError } from "./errors.ts";
import type { ChatClientOptions, ChatTransport } from "./types.ts";
import { webSocketTransport } from "./websocket.ts";

export interface Settings extends Pick<ChatClientOptions, "onFrame" | "onDisconnect"> {
  transport: ChatTransport;
  address: Address | undefined;
  agentId: string;
  groupTurns: "chat" | "sender";
  idleTimeoutMs: number;
  requestTimeoutMs: number;
  endGraceMs: number;
  keepOpenMs: number;
}

export function settingsFrom(options: ChatClientOptions): Settings {
  checkOptions(options);
  const address = options.url === undefined ? undefined : addressOf(options.url);
  const { token, requestTimeoutMs = 30_000 } = options;
  const transport = options.transport ?? (address && webSocketTransport(address.socket, token, requestTimeoutMs));
  if (transport === undefined) throw new PlatformError("PLATFORM_INVALID_INPUT", "Give a url or a transport.");
  return {
    transport,
    address,
    agentId: options.agentId ?? DEFAULT_AGENT,
    groupTurns: options.groupTurns ?? "chat",
    // Longer than a model and a tool may be silent by default, so that the gateway's own error comes first.
    idleTimeoutMs: options.idleTimeoutMs ?? 300_000,
    requestTimeoutMs,
    endGraceMs: options.endGraceMs ?? 50,
    keepOpenMs: options.keepOpenMs ?? 600_000,
    onFrame: options.onFrame,
    onDisconnect: options.onDisconnect,
  };
}
