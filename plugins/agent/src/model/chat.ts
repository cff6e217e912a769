import type { ChatCompletionChunk, ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import { Prose } from "./prose.ts";
import { nativeFor, parsedJson, sendable, usageOf, withDistinctIds } from "./replies.ts";
import type { Message, ModelCall, Wire } from "./types.ts";

/** Where servers other than OpenAI's put reasoning text. Some need it back, in the same field, with a turn's calls. */
const REASONING_FIELDS = ["reasoning_content", "reasoning"] as const;

/** The server gave up on the reply, so what has come is not all of it. */
const BROKEN_OFF = /^(abort|error)$/;

type Delta = ChatCompletionChunk.Choice.Delta & { [Field in (typeof REASONING_FIELDS)[number]]?: unknown };

function encode(message: Message, model: string): object {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.text };
  if (message.calls.length === 0) return { role: "assistant", content: message.text };
  const tool_calls = message.calls.map(sendable).map(({ id, name, arguments: text }) => ({
    id,
    type: "function",
    // Local servers parse the history's arguments for their templates, and refuse what is not JSON.
    function: { name, arguments: "value" in parsedJson(text) ? text : "{}" },
  }));
  const reasoning = nativeFor(message.native, "chat", model) as object | undefined;
  return { role: "assistant", content: message.text || null, ...reasoning, tool_calls };
}

/** Some servers give every call the same index or none, some no id, and some repeat the name in every piece. */
function beginsAnother(call: ModelCall, piece: ModelCall): boolean {
  if (piece.name === "" || call.name === "") return false;
  if (piece.id !== "" && call.id !== "") return piece.id !== call.id;
  if (piece.name !== call.name) return true;
  return piece.arguments.trimStart().startsWith("{") && "value" in parsedJson(call.arguments);
}

export const chatWire: Wire = {
  body: ({ model, instructions, messages, tools }) => ({
    model,
    messages: [
      ...(instructions ? [{ role: "system", content: instructions }] : []),
      ...messages.map((message) => encode(message, model)),
    ],
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: { ...tool, strict: false } })),
    }),
    stream: true,
    stream_options: { include_usage: true },
  }),

  send: (client, body, signal) =>
    client.chat.completions.create(body as unknown as ChatCompletionCreateParamsStreaming, { signal }),

  reader(model, emit) {
    const prose = new Prose(emit);
    const calls: ModelCall[] = [];
    const byIndex = new Map<number | undefined, ModelCall>();
    let reasoningField: string | undefined;
    let refused = false;
    let finishReason: string | undefined;
    let usage: ChatCompletionChunk["usage"];

    function takeCall({ index, id, function: part }: ChatCompletionChunk.Choice.Delta.ToolCall): void {
      const given = part?.arguments ?? "";
      const text = typeof given === "string" ? given : JSON.stringify(given);
      const piece: ModelCall = { id: id ?? "", name: part?.name ?? "", arguments: text };
      let call = byIndex.get(index);
      if (call === undefined || beginsAnother(call, piece)) {
        call = { id: "", name: "", arguments: "" };
        calls.push(call);
        byIndex.set(index, call);
      }
      call.id ||= piece.id;
      call.name ||= piece.name;
      call.arguments += text;
      emit({ type: "tool_call", index: calls.indexOf(call), name: call.name, text });
    }

    return {
      take(event) {
        const chunk = event as ChatCompletionChunk;
        const [choice] = chunk.choices ?? [];
        if (BROKEN_OFF.test(choice?.finish_reason ?? "")) {
          throw new Error(`It broke the reply off (finish_reason "${choice?.finish_reason}").`);
        }
        const delta: Delta = choice?.delta ?? {};
        const field = REASONING_FIELDS.find((name) => typeof delta[name] === "string" && delta[name] !== "");
        if (field !== undefined) prose.add("reasoning", delta[field] as string);
        if (delta.content) prose.addContent(delta.content);
        if (delta.refusal) prose.add("text", delta.refusal);
        for (const part of delta.tool_calls ?? []) takeCall(part);
        reasoningField ??= field;
        refused ||= Boolean(delta.refusal);
        finishReason = choice?.finish_reason || finishReason;
        usage = chunk.usage ?? usage;
      },

      finish() {
        if (finishReason === undefined) return undefined;
        prose.end();
        const { text, reasoning } = prose;
        const filtered = refused || finishReason === "content_filter";
        return {
          text,
          reasoning,
          calls: withDistinctIds(calls),
          ending: filtered ? "refusal" : finishReason === "length" ? "truncated" : "complete",
          usage: usageOf({
            inputTokens: usage?.prompt_tokens,
            outputTokens: usage?.completion_tokens,
            totalTokens: usage?.total_tokens,
            cachedTokens: usage?.prompt_tokens_details?.cached_tokens,
            reasoningTokens: usage?.completion_tokens_details?.reasoning_tokens,
          }),
          native:
            reasoningField !== undefined && calls.length > 0
              ? { api: "chat", model, value: { [reasoningField]: reasoning } }
              : undefined,
        };
      },
    };
  },
};
