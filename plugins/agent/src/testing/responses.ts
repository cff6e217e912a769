import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { demand, pieces, textOf } from "./rules.ts";
import type { Format, FullTurn, StandInMessage, StandInRequest } from "./types.ts";

interface Item {
  type?: string;
  id?: string;
  role?: string;
  call_id?: string;
  [field: string]: unknown;
}

interface Body {
  model: string;
  instructions?: string;
  input: string | Item[];
  tools?: StandInRequest["tools"];
  include?: string[];
  store?: boolean;
}

type Event = { type: string } & Record<string, unknown>;

const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll("-", "")}`;

/** It remembers the reasoning items that it gave out, to see that they come back. */
export function responsesFormat(): Format {
  const issued = new Map<string | undefined, Item>();
  /** By the id of each item that followed one, and by model and call id. */
  const reasoningBefore = new Map<string | undefined, string | undefined>();

  function checkReasoning(items: Item[], { model, store }: Body): void {
    const seen = new Set<string | undefined>();
    items.forEach((item, index) => {
      if (item.type === "reasoning") {
        demand(store !== false || item.encrypted_content, `Item '${item.id}' not found: 'store' is false.`);
        demand(isDeepStrictEqual(item, issued.get(item.id)), `The reasoning item '${item.id}' could not be verified.`);
        const next = items[index + 1];
        const followed = next?.type === "function_call" || next?.role === "assistant";
        demand(followed, `Item '${item.id}' of type 'reasoning' was provided without its required following item.`);
        seen.add(item.id);
      } else if (item.type !== "function_call_output") {
        const needed = reasoningBefore.get(item.id ?? `${model} ${item.call_id}`);
        const name = item.id ?? item.call_id;
        demand(!needed || seen.has(needed), `Item '${name}' was provided without its required 'reasoning' item.`);
      }
    });
  }

  return {
    read(given) {
      const body = given as Body;
      const items = typeof body.input === "string" ? [{ role: "user", content: body.input }] : body.input;
      demand(Array.isArray(items) && items.length > 0, "'input' must be a string or an array that is not empty.");
      checkReasoning(items, body);
      const tools = (body.tools ?? []).map(({ name, description, parameters }) => ({ name, description, parameters }));
      return { instructions: body.instructions ?? "", messages: neutral(items), tools };
    },

    write(turn, body) {
      const parts = outputOf(turn, (body as Body).include?.includes("reasoning.encrypted_content") === true);
      const output = parts.map(({ item }) => item);
      const [first, ...rest] = output;
      if (first?.type === "reasoning") {
        issued.set(first.id, first);
        for (const { id, call_id } of rest) {
          reasoningBefore.set(id, first.id);
          if (call_id !== undefined) reasoningBefore.set(`${turn.model} ${call_id}`, first.id);
        }
      }
      let sequence = 0;
      const frame = (event: Event): string =>
        `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number: sequence++ })}\n\n`;
      const head = { id: newId("resp"), object: "response", model: turn.model };
      const status = turn.truncated ? "incomplete" : "completed";
      const usage = {
        input_tokens: turn.inputTokens,
        input_tokens_details: { cached_tokens: 0 },
        output_tokens: turn.outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: turn.inputTokens + turn.outputTokens,
      };
      const incomplete_details = turn.truncated ? { reason: "max_output_tokens" } : null;
      const error = { code: "server_error", message: "The server had an error." };
      const events: Event[] = [
        { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
        ...parts.flatMap(({ item, blank, deltas }, output_index) => [
          { type: "response.output_item.added", output_index, item: { ...item, ...blank } },
          ...deltas.map((delta) => ({ ...delta, output_index, item_id: item.id })),
          { type: "response.output_item.done", output_index, item },
        ]),
      ];
      return {
        reply: events.map(frame),
        end: [frame({ type: `response.${status}`, response: { ...head, status, incomplete_details, output, usage } })],
        error: frame({ type: "response.failed", response: { ...head, status: "failed", error, output: [] } }),
      };
    },
  };
}

function neutral(items: Item[]): StandInMessage[] {
  const messages: StandInMessage[] = [];
  for (const item of items) {
    if (item.type === "reasoning") continue;
    if (item.type === "function_call_output") {
      messages.push({ role: "tool", callId: `${item.call_id}`, name: "", text: textOf(item.output) });
    } else if (item.type === "function_call") {
      const call = { id: item.call_id ?? "", name: item.name as string, arguments: item.arguments as string };
      const last = messages.at(-1);
      if (last?.role === "assistant") last.calls.push(call);
      else messages.push({ role: "assistant", text: "", calls: [call] });
    } else {
      demand(item.role !== undefined, `Invalid item of type '${item.type}'.`);
      const text = textOf(item.content);
      messages.push(item.role === "assistant" ? { role: "assistant", text, calls: [] } : { role: "user", text });
    }
  }
  return messages;
}

/** Each item as it ends, what it lacks as it begins, and the deltas between. */
function outputOf(turn: FullTurn, encrypted: boolean): { item: Item; blank: object; deltas: Event[] }[] {
  const { reasoning, text, refusal } = turn;
  const deltas = (name: string, whole: string): Event[] =>
    pieces(whole).map((delta) => ({ type: `response.${name}.delta`, delta }));
  const inPart = (name: string, part: object, blank: object, place: object, inner: Event[]): Event[] => [
    { type: `response.${name}.added`, part: { ...part, ...blank }, ...place },
    ...inner.map((event) => ({ ...event, ...place })),
    { type: `response.${name}.done`, part, ...place },
  ];
  const summary = { type: "summary_text", text: reasoning };
  const thought = {
    item: {
      type: "reasoning",
      id: newId("rs"),
      summary: [summary],
      ...(encrypted && { encrypted_content: newId("sealed") }),
    },
    blank: { summary: [], encrypted_content: undefined },
    deltas: inPart(
      "reasoning_summary_part",
      summary,
      { text: "" },
      { summary_index: 0 },
      deltas("reasoning_summary_text", reasoning),
    ),
  };
  const content = refusal ? { type: "refusal", refusal } : { type: "output_text", text, annotations: [] };
  const message = {
    item: { type: "message", id: newId("msg"), role: "assistant", status: "completed", content: [content] },
    blank: { status: "in_progress", content: [] },
    deltas: inPart(
      "content_part",
      content,
      refusal ? { refusal: "" } : { text: "" },
      { content_index: 0 },
      deltas(content.type, refusal || text),
    ),
  };
  const calls = turn.calls.map(({ id, ...call }) => ({
    item: { type: "function_call", id: newId("fc"), call_id: id, ...call, status: "completed" },
    blank: { status: "in_progress", arguments: "" },
    deltas: deltas("function_call_arguments", call.arguments),
  }));
  return [...(reasoning ? [thought] : []), ...(text || refusal ? [message] : []), ...calls];
}
