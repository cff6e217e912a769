import { SOCKET_PROTOCOL, TOKEN_PROTOCOL_PREFIX } from "@postern/protocol/chat";
import type { Address } from "./address.ts";
import { PlatformError } from "./errors.ts";
import type { ChatTransport, TransportConnection, TransportListener } from "./types.ts";

const TOO_BIG = 1009;

export function webSocketTransport(address: Address, given: string | undefined): ChatTransport {
  const token = given?.trim() ?? "";
  if (!/^[\w.~-]+$/.test(token)) {
    const where = "`postern serve` writes it to gateway/default.token in the data folder";
    throw new PlatformError("PLATFORM_INVALID_INPUT", `token must be letters, digits and any of ._~-. ${where}.`);
  }
  return {
    async connect(listener) {
      return (await open(address.socket, token, listener)) ?? explainFailure(address.http, token, listener.signal);
    },
  };
}

function open(url: URL, token: string, listener: TransportListener): Promise<TransportConnection | undefined> {
  const socket = new WebSocket(url, [SOCKET_PROTOCOL, TOKEN_PROTOCOL_PREFIX + token]);
  const giveUp = (): void => socket.close();
  listener.signal.addEventListener("abort", giveUp);
  socket.onmessage = ({ data }) => {
    try {
      listener.onFrame(JSON.parse(data));
    } catch (cause) {
      listener.onClose(new PlatformError("PLATFORM_PROTOCOL_ERROR", "A frame came that is not JSON.", { cause }));
    }
  };
  return new Promise((resolve) => {
    socket.onerror = () => resolve(undefined);
    socket.onopen = () => {
      listener.signal.removeEventListener("abort", giveUp);
      socket.onclose = ({ code, reason }) =>
        listener.onClose(
          code === TOO_BIG
            ? new PlatformError("limit_exceeded", "The frame is larger than the gateway's maxFrameBytes.")
            : reason || `the socket closed with code ${code}`,
        );
      resolve({ send: (frame) => socket.send(JSON.stringify(frame)), close: () => socket.close() });
    };
  });
}

/** A WebSocket does not tell why it could not open. A plain request to the same place does. */
async function explainFailure(url: URL, token: string, signal: AbortSignal): Promise<never> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(url, { headers, signal, redirect: "manual" }).catch((error: Error) => {
    throw error.cause ?? error;
  });
  const body = (await response.json().catch(() => undefined)) as { error?: { message?: string } } | undefined;
  const message = `${url.origin}${url.pathname} answers ${response.status}. ${body?.error?.message ?? "Is it a gateway?"}`;
  throw Object.assign(new Error(message), { code: [401, 403].includes(response.status) ? "forbidden" : "unavailable" });
}
