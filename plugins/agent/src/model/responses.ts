import type {
  Response,
  ResponseCreateParamsStreaming,
  ResponseOutputItem,
  ResponseStreamEvent,
} from "openai/resources/responses/responses";
import { Prose } from "./prose.ts";
import { nativeFor, sendable, usageOf, withDistinctIds } from "./replies.ts";
import type { Message, ModelCall, Reply, Wire } from "./types.ts";

function encode(message: Message, model: string): object[] {
  if (message.role === "user") return [{ role: "user", content: message.text }];
  if (message.role === "tool") return [{ type: "function_call_output", call_id: message.callId, output: message.text }];
  const items = nativeFor(message.native, "responses", model) as object[] | undefined;
  if (items !== undefined) return items;
  const calls = message.calls.map(sendable).map(({ id, ...call }) => ({ type: "function_call", call_id: id, ...call }));
  return [...(message.text ? [{ role: "assistant", content: message.text }] : []), ...calls];
}

/** Only a turn with reasoning needs its own items back. The API refuses reasoning that nothing follows. */
function itemsToReturn(output: ResponseOutputItem[], calls: ModelCall[]): ResponseOutputItem[] | undefined {
  const remaining = calls.map(sendable);
  const items = output.slice(0, output.findLastIndex(({ type }) => type !== "reasoning") + 1).map((item) => {
    if (item.type !== "function_call") return item;
    const { id, name } = remaining.shift() as ModelCall;
    return { ...item, call_id: id, name };
  });
  return items.some(({ type }) => type === "reasoning") ? items : undefined;
}

export const responsesWire: Wire = {
  body: ({ model, instructions, messages, tools }) => ({
    model,
    ...(instructions && { instructions }),
    input: messages.flatMap((message) => encode(message, model)),
    // With `strict` left out, the API tries a strict schema, and the model then invents optional arguments.
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
    store: false,
    include: ["reasoning.encrypted_content"],
    stream: true,
  }),

  send: (client, body, signal) => client.responses.create(body as unknown as ResponseCreateParamsStreaming, { signal }),

  reader(model, emit) {
    const prose = new Prose(emit);
    const done: ResponseOutputItem[] = [];
    const begun = new Map<number, { index: number; name: string }>();
    let response: Response | undefined;

    return {
      take(given) {
        const event = given as ResponseStreamEvent;
        switch (event.type) {
          case "response.output_text.delta":
          case "response.refusal.delta":
            return prose.addContent(event.delta);
          case "response.reasoning_summary_part.added":
            return prose.add("reasoning", prose.reasoning && "\n\n");
          case "response.reasoning_summary_text.delta":
          case "response.reasoning_text.delta":
            return prose.add("reasoning", event.delta);
          case "response.output_item.added": {
            if (event.item.type !== "function_call") return;
            const call = { index: begun.size, name: event.item.name };
            begun.set(event.output_index, call);
            return emit({ type: "tool_call", ...call, text: "" });
          }
          case "response.function_call_arguments.delta": {
            const call = begun.get(event.output_index);
            return call && emit({ type: "tool_call", ...call, text: event.delta });
          }
          case "response.output_item.done":
            return void done.push(event.item);
          case "response.completed":
          case "response.incomplete":
            response = event.response;
            return;
          case "response.failed":
          case "error": {
            const { message, code } = (event.type === "error" ? event : event.response.error) ?? {};
            throw Object.assign(new Error(message ?? "The response failed."), { code });
          }
        }
      },

      finish() {
        if (response === undefined) return undefined;
        const { usage, incomplete_details, status } = response;
        const output = done.length > 0 ? done : (response.output ?? []);
        const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
        prose.end();
        // Some servers send a message whole, with no deltas.
        if (!prose.hasContent) {
          for (const part of parts) prose.addContent(part.type === "refusal" ? part.refusal : part.text);
          prose.end();
        }
        const calls = withDistinctIds(
          output.flatMap((item) =>
            item.type === "function_call" ? { id: item.call_id, name: item.name, arguments: item.arguments } : [],
          ),
        );
        const refused = parts.some(({ type }) => type === "refusal") || incomplete_details?.reason === "content_filter";
        const value = itemsToReturn(output, calls);
        return {
          text: prose.text,
          reasoning: prose.reasoning,
          calls,
          ending: refused ? "refusal" : status === "incomplete" ? "truncated" : "complete",
          usage: usageOf({
            inputTokens: usage?.input_tokens,
            outputTokens: usage?.output_tokens,
            totalTokens: usage?.total_tokens,
            cachedTokens: usage?.input_tokens_details?.cached_tokens,
            reasoningTokens: usage?.output_tokens_details?.reasoning_tokens,
          }),
          native: value && { api: "responses", model, value },
        } satisfies Reply;
      },
    };
  },
};
