// A model that does as its prompt says. It streams four characters at a time, where the stand-in has eight pieces at most.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** Text in lines of 20 words, whose last word stands nowhere else in it. */
export function prose(words: number): string {
  return Array.from({ length: words }, (_, index) => `w${index + 1}.${index % 20 === 19 ? "\n" : " "}`)
    .join("")
    .trim();
}

/** "say <words>" gives prose, and "run <script>" the script's result. Any other prompt gives its own length. */
function deltasFor({ role, content }: { role: string; content: string }): object[] {
  const pieces = (text: string): string[] => text.match(/.{1,4}/gs) ?? [];
  const [, verb, rest = ""] = (role === "user" && /^(say|run) (.*?)(\n\[|$)/s.exec(content)) || [];
  if (verb === "run") {
    const start = { id: `call_${crypto.randomUUID()}`, type: "function", function: { name: "code_mode_exec" } };
    const parts = pieces(JSON.stringify({ code: rest })).map((piece) => ({ function: { arguments: piece } }));
    return [start, ...parts].map((call) => ({ tool_calls: [{ index: 0, ...call }] }));
  }
  const text = verb === "say" ? prose(Number(rest)) : role === "tool" ? content : `Read ${content.length}.`;
  return pieces(text).map((piece) => ({ content: piece }));
}

/** Gives the base URL of its chat completions. */
export async function startModel(cleanUp: AsyncDisposableStack): Promise<string> {
  const server = createServer(async (request, response) => {
    const { messages } = (await json(request)) as { messages: Parameters<typeof deltasFor>[0][] };
    const deltas = messages.slice(-1).flatMap(deltasFor);
    const choices = [...deltas.map((delta) => ({ delta })), { delta: {}, finish_reason: "stop" }];
    const events = choices.map((choice) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(`${events.join("")}data: [DONE]\n\n`);
  });
  await once(cleanUp.use(server).listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}
