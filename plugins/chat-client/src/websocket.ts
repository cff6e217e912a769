// On `ws`, because the standard WebSocket class can neither ping, nor drop a peer that is silent, nor say why it failed.
import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { WebSocket } from "ws";
import { PlatformError } from "./errors.ts";
import type { ChatTransport, TransportConnection, TransportListener } from "./types.ts";

const TOO_BIG = 1009;
const CLOSE_TIMEOUT_MS = 1000;

/** A gateway that answers no ping for `pingMs` counts as lost. */
export function webSocketTransport(url: URL, given: string | undefined, pingMs: number): ChatTransport {
  const token = given?.trim() ?? "";
  if (!/^[\w.~-]+$/.test(token)) {
    const where = "`postern serve` writes it to gateway/default.token in the data folder";
    throw new PlatformError("PLATFORM_INVALID_INPUT", `token must be letters, digits and any of ._~-. ${where}.`);
  }
  const options = { headers: { authorization: `Bearer ${token}` }, perMessageDeflate: false };
  return {
    connect(listener) {
      const socket = new WebSocket(url, options);
      const giveUp = (): void => socket.terminate();
      listener.signal.addEventListener("abort", giveUp);
      return new Promise((resolve, reject) => {
        socket.on("error", reject);
        socket.on("unexpected-response", (_request, response) => refusalOf(url, response).then(reject));
        socket.on("open", () => {
          listener.signal.removeEventListener("abort", giveUp);
          resolve(carry(socket, listener, pingMs));
        });
      });
    },
  };
}

function carry(socket: WebSocket, { onFrame, onClose }: TransportListener, pingMs: number): TransportConnection {
  let heard = true;
  const pinging = setInterval(() => {
    if (heard) socket.ping();
    else onClose(`it answered no ping in ${pingMs} ms`);
    heard = false;
  }, pingMs);
  socket.on("pong", () => {
    heard = true;
  });
  socket.on("message", (data) => {
    heard = true;
    try {
      onFrame(JSON.parse(data.toString()));
    } catch (cause) {
      onClose(new PlatformError("PLATFORM_PROTOCOL_ERROR", "A frame came that is not JSON.", { cause }));
    }
  });
  socket.on("error", onClose);
  const closed = Promise.withResolvers<void>();
  socket.on("close", (code, reason) => {
    clearInterval(pinging);
    closed.resolve();
    if (code !== TOO_BIG) onClose(reason.toString() || `the socket closed with code ${code}`);
    else onClose(new PlatformError("limit_exceeded", "The frame is larger than the gateway's maxFrameBytes."));
  });
  return {
    send: (frame) => socket.send(JSON.stringify(frame)),
    async close() {
      const timer = setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS);
      socket.close(1000);
      await closed.promise;
      clearTimeout(timer);
    },
  };
}

async function refusalOf({ origin, pathname }: URL, response: IncomingMessage): Promise<Error> {
  const { statusCode } = response;
  const body = (await json(response).catch(() => undefined)) as { error?: { message?: string } } | undefined;
  const error = new Error(`${origin}${pathname} answers ${statusCode}. ${body?.error?.message ?? "Is it a gateway?"}`);
  return Object.assign(error, { code: statusCode === 401 || statusCode === 403 ? "forbidden" : "unavailable" });
}
