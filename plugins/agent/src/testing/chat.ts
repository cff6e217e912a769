import { randomUUID } from "node:crypto";
import { demand, pieces, textOf } from "./rules.ts";
import type { Format, StandInMessage, StandInRequest } from "./types.ts";

interface Body {
  messages: {
    role: string;
    content?: unknown;
    tool_call_id: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
  tools?: { function: StandInRequest["tools"][number] }[];
  stream_options?: { include_usage?: boolean };
}

const event = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

export const chatFormat: Format = {
  read(body) {
    const { messages, tools } = body as Body;
    demand(Array.isArray(messages) && messages.length > 0, "'messages' must be an array that is not empty.");
    demand(tools?.length !== 0, "Invalid 'tools': empty array.");
    const isSystem = ({ role }: { role: string }): boolean => role === "system" || role === "developer";
    const neutral = messages
      .filter((message) => !isSystem(message))
      .map(({ role, content, tool_call_id, tool_calls }): StandInMessage => {
        demand(tool_calls?.length !== 0, "Invalid 'tool_calls': empty array.");
        demand(tool_calls || (content ?? undefined) !== undefined, "Invalid 'content': expected a string, got null.");
        const text = textOf(content);
        if (role === "user") return { role, text };
        if (role === "tool") return { role, callId: tool_call_id, name: "", text };
        demand(role === "assistant", `Invalid role '${role}'.`);
        return { role, text, calls: (tool_calls ?? []).map((call) => ({ id: call.id, ...call.function })) };
      });
    return {
      instructions: messages.flatMap((message) => (isSystem(message) ? textOf(message.content) : [])).join("\n\n"),
      messages: neutral,
      tools: (tools ?? []).map(({ function: { name, description, parameters } }) => ({
        name,
        description,
        parameters,
      })),
    };
  },

  write(turn, body) {
    const created = Math.floor(Date.now() / 1000);
    const head = { id: `chatcmpl-${randomUUID()}`, object: "chat.completion.chunk", created, model: turn.model };
    const chunk = (delta: object, finish_reason: string | null = null): string =>
      event({ ...head, choices: [{ index: 0, delta, finish_reason }] });
    const usage = {
      prompt_tokens: turn.inputTokens,
      completion_tokens: turn.outputTokens,
      total_tokens: turn.inputTokens + turn.outputTokens,
    };
    return {
      reply: [
        chunk({ role: "assistant", content: "" }),
        ...pieces(turn.reasoning).map((reasoning_content) => chunk({ reasoning_content })),
        ...pieces(turn.text).map((content) => chunk({ content })),
        ...pieces(turn.refusal).map((refusal) => chunk({ refusal })),
        ...turn.calls.flatMap(({ id, name, arguments: text }, index) => [
          chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
          ...pieces(text).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
        ]),
      ],
      end: [
        chunk({}, turn.truncated ? "length" : turn.calls.length > 0 ? "tool_calls" : "stop"),
        ...((body as Body).stream_options?.include_usage ? [event({ ...head, choices: [], usage })] : []),
        "data: [DONE]\n\n",
      ],
      error: event({ error: { type: "server_error", code: null, message: "The server had an error." } }),
    };
  },
};
