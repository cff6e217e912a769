// Two corrections to the SDK, made between it and its transport.
import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/client";
import type { Fields } from "../json.ts";

/** The code of the error that stands in for an answer whose HTTP stream ended without it. */
export const STREAM_ENDED = -31_999;

const AS_SENT = "postern/asSent";

/** The least result that the SDK accepts, for each method whose real result it must not see. */
const STAND_INS = new Map<string, Fields>([
  ["tools/list", { tools: [], ttlMs: 0, cacheScope: "private" }],
  ["tools/call", { content: [] }],
]);

/**
 * The SDK refuses a whole list for one malformed tool, and the result of a write that has happened for one
 * unknown block; so those results pass it unread. And it waits for ever on a request whose HTTP stream has ended;
 * so that request gets an error. Call this once the client has connected.
 */
export function tap(transport: Transport): void {
  const pending = new Map<RequestId | undefined, string>();
  const deliver = transport.onmessage;
  const send = transport.send.bind(transport);

  const receive: NonNullable<Transport["onmessage"]> = (message, extra) => {
    if ("method" in message) return deliver?.(message, extra);
    const standIn = STAND_INS.get(pending.get(message.id) ?? "");
    pending.delete(message.id);
    if (standIn === undefined || !("result" in message) || (message.result.resultType ?? "complete") !== "complete") {
      return deliver?.(message, extra);
    }
    const result = { ...standIn, resultType: "complete", _meta: { [AS_SENT]: message.result } };
    deliver?.({ ...message, result } as JSONRPCMessage, extra);
  };

  transport.onmessage = receive;
  transport.send = async (message, options) => {
    if (!("method" in message) || options?.onRequestStreamEnd) return send(message, options);
    if (!("id" in message)) {
      if (message.method === "notifications/cancelled") pending.delete(message.params?.requestId as RequestId);
      return send(message, options);
    }
    const { id } = message;
    pending.set(id, message.method);
    options?.requestSignal?.addEventListener("abort", () => pending.delete(id));
    const onRequestStreamEnd = (): void => {
      const error = { code: STREAM_ENDED, message: "the connection ended before the answer came" };
      if (pending.has(id)) receive({ jsonrpc: "2.0", id, error });
    };
    try {
      await send(message, { ...options, onRequestStreamEnd });
    } catch (error) {
      pending.delete(id);
      throw error;
    }
  };
}

/** A result as the server sent it. */
export function asSent(result: { _meta?: Fields | undefined }): Fields {
  return (result._meta?.[AS_SENT] ?? result) as Fields;
}
