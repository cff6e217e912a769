// A scripted model behind OpenAI's two wire formats. It shows the plumbing and the bytes sent, never a model's accuracy.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Api } from "../types.ts";
import { chatFormat } from "./chat.ts";
import { responsesFormat } from "./responses.ts";
import { checkTools, demand, pairCalls } from "./rules.ts";
import type { Fault, Format, FullTurn, StandIn, StandInOptions, StandInRequest, StandInTurn } from "./types.ts";

export type { Fault, StandIn, StandInMessage, StandInOptions, StandInRequest, StandInTurn } from "./types.ts";

const ROUTES: Record<string, Api> = { "POST /v1/responses": "responses", "POST /v1/chat/completions": "chat" };

/** Listens on a free loopback port until it is closed. */
export async function startStandIn(options: StandInOptions): Promise<StandIn> {
  const { respond, apiKey = `stand-in-${randomUUID()}`, countTokens = (text) => Math.ceil(text.length / 4) } = options;
  const formats: Record<Api, Format> = { responses: responsesFormat(), chat: chatFormat };
  const requests: StandInRequest[] = [];
  const rejections: string[] = [];

  function reject(response: ServerResponse, status: number, message: string, code?: string): void {
    rejections.push(message);
    sendError(response, { status, message, code });
  }

  function complete(turn: StandInTurn, { model, body }: StandInRequest): FullTurn {
    const { text = "", reasoning = "", refusal = "", truncated = false } = turn;
    const calls = (turn.calls ?? []).map(({ id = `call_${randomUUID().slice(-12)}`, name, arguments: given = {} }) => ({
      id,
      name,
      arguments: typeof given === "string" ? given : JSON.stringify(given),
    }));
    const said = [reasoning, text, refusal, ...calls.map((call) => call.name + call.arguments)].join("");
    const usage = { inputTokens: countTokens(body), outputTokens: countTokens(said) };
    return { model, text, reasoning, refusal, truncated, calls, ...usage };
  }

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await readText(incoming);
    const api = ROUTES[`${incoming.method} ${incoming.url}`];
    if (api === undefined) return reject(response, 404, `Unknown request: ${incoming.method} ${incoming.url}.`);
    const key = incoming.headers.authorization?.replace(/^Bearer /, "");
    if (apiKey !== null && key !== apiKey) {
      const message = key ? `Incorrect API key provided: ${key}.` : "You didn't provide an API key.";
      return reject(response, 401, message, "invalid_api_key");
    }
    const parsed = JSON.parse(body);
    demand(typeof parsed.model === "string" && parsed.model, "You must provide a model parameter.");
    demand(parsed.stream === true, "The stand-in only streams.");
    const request = { api, model: parsed.model, ...formats[api].read(parsed), body, index: requests.length };
    checkTools(request.tools);
    pairCalls(request.messages);
    requests.push(request);

    const given = await respond(request);
    const turn = typeof given === "string" ? { text: given } : given;
    const { fault } = turn;
    if (typeof fault === "object") return sendError(response, fault);
    if (fault === "silence") return;
    const { reply, end, error } = formats[api].write(complete(turn, request), parsed);
    response.writeHead(200, { "content-type": "text/event-stream" });
    await sendEvents(response, [...reply, ...(fault === undefined ? end : fault === "stream_error" ? [error] : [])]);
    if (fault === "disconnect") response.socket?.end();
    else if (fault !== "stall") response.end();
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      else reject(response, 400, error instanceof Error ? error.message : String(error));
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    connection: { baseUrl, apiKey: apiKey ?? "", model: "scripted-stand-in" },
    requests,
    rejections,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** A `respond` that gives these turns in order, one for each request. */
export function inOrder(...turns: (StandInTurn | string)[]): StandInOptions["respond"] {
  return ({ index }) => {
    const turn = turns[index];
    demand(turn !== undefined, `The stand-in has ${turns.length} turns, and was asked for one more.`);
    return turn;
  };
}

function sendError(response: ServerResponse, { status, message, code, headers }: Exclude<Fault, string>): void {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  const error = { message: message ?? `The stand-in answers ${status}.`, type, param: null, code: code ?? null };
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify({ error }));
}

/** An event with a multi-byte character is sent in two parts, cut inside that character. */
async function sendEvents(response: ServerResponse, events: string[]): Promise<void> {
  for (const event of events) {
    const bytes = Buffer.from(event);
    const cut = bytes.findIndex((byte) => byte >= 0x80) + 1;
    if (cut > 0) {
      response.write(bytes.subarray(0, cut));
      await nextTurn();
    }
    response.write(bytes.subarray(cut));
  }
  await nextTurn();
}
