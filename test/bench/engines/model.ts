// A model that does as its prompt says. It streams four characters at a time, where the stand-in has eight pieces at most.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { oneCall } from "../workloads/scripts.ts";

/** Text in lines of 20 words, whose last word stands nowhere else in it. */
export function prose(words: number): string {
  return Array.from({ length: words }, (_, index) => `w${index + 1}.${index % 20 === 19 ? "\n" : " "}`)
    .join("")
    .trim();
}

interface Message {
  role: string;
  content: string;
}

const pieces = (text: string): string[] => text.match(/.{1,4}/gs) ?? [];
const saying = (text: string): object[] => pieces(text).map((piece) => ({ content: piece }));

function calling(args: string): object[] {
  const start = { id: `call_${crypto.randomUUID()}`, type: "function", function: { name: "code_mode_exec" } };
  const parts = pieces(args).map((piece) => ({ function: { arguments: piece } }));
  return [start, ...parts].map((call) => ({ tool_calls: [{ index: 0, ...call }] }));
}

/**
 * "say <words>" gives prose. "run <script>" and "exec <arguments>" give the script's result, and "loop <count>" runs so
 * many scripts in turn. Any other prompt gives its own length.
 */
function deltasFor(messages: Message[]): object[] {
  const [prompt, ...since] = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const results = since.filter(({ role }) => role === "tool").map(({ content }) => content);
  const [, verb, rest = ""] = /^(say|run|exec|loop) (.*?)(\n\[|$)/s.exec(prompt?.content ?? "") ?? [];
  if (verb === "loop") {
    if (results.length < Number(rest)) return calling(JSON.stringify({ code: oneCall().code }));
    return saying(`Ran ${results.filter((result) => result.includes('"completed"')).length}.`);
  }
  if (results[0] !== undefined) return saying(results[0]);
  if (verb === "run" || verb === "exec") return calling(verb === "run" ? JSON.stringify({ code: rest }) : rest);
  return saying(verb === "say" ? prose(Number(rest)) : `Read ${prompt?.content.length}.`);
}

/** Gives the base URL of its chat completions. */
export async function startModel(cleanUp: AsyncDisposableStack): Promise<string> {
  const server = createServer(async (request, response) => {
    const deltas = deltasFor(((await json(request)) as { messages: Message[] }).messages);
    const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: "stop" }];
    const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);
  });
  await once(cleanUp.use(server).listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
