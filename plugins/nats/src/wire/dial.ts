import { AsyncLocalStorage } from "node:async_hooks";
import { channel } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { connect, errors, type NatsConnection } from "@nats-io/transport-node";
import { messageOf } from "@postern/protocol";
import type { Login } from "./login.ts";

const dialing = new AsyncLocalStorage<Socket[]>();
const newSockets = channel("net.client.socket");

/**
 * Connects once. The NATS client abandons the socket of a server that never greets it, which would keep the process
 * alive, so the sockets of a failed attempt are closed here.
 */
export async function dial(login: Login): Promise<NatsConnection> {
  const sockets: Socket[] = [];
  const note = (message: unknown): void => {
    if (dialing.getStore() === sockets) sockets.push((message as { socket: Socket }).socket);
  };
  newSockets.subscribe(note);
  try {
    return await dialing.run(sockets, connect, login);
  } catch (error) {
    for (const socket of sockets) socket.destroy();
    throw error;
  } finally {
    newSockets.unsubscribe(note);
  }
}

/** Whether the server was reached and the login or TLS failed, which waiting does not cure. */
export function isRefusal(error: unknown): boolean {
  if (error instanceof errors.AuthorizationError || error instanceof errors.UserAuthenticationExpiredError) return true;
  const { code = "" } = (error ?? {}) as { code?: string };
  return /CERT|SSL|TLS|SIGNATURE/.test(code) || /'tls'|certificate|doesn't exist/.test(messageOf(error));
}
