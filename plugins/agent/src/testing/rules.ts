// What the real API refuses in either format.
import type { StandInMessage, StandInRequest } from "./types.ts";

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Error(message);
}

function checkName(name: unknown): void {
  const valid = typeof name === "string" && /^[A-Za-z0-9_-]{1,64}$/.test(name);
  demand(valid, `Invalid tool name ${JSON.stringify(name)}: it does not match '^[a-zA-Z0-9_-]{1,64}$'.`);
}

export function checkTools(tools: StandInRequest["tools"]): void {
  for (const { name, parameters } of tools) {
    checkName(name);
    const { type, properties } = (parameters ?? {}) as Record<string, unknown>;
    demand(type === "object" && properties, `Invalid schema for function '${name}': not an object with properties.`);
  }
  demand(new Set(tools.map(({ name }) => name)).size === tools.length, "Two tools have the same name.");
}

/** Each call has exactly one output, before any other message. Names each output after its call. */
export function pairCalls(messages: StandInMessage[]): void {
  const open = new Map<string, string>();
  const assertAnswered = (): void => demand(open.size === 0, `No tool output found for call ${[...open.keys()][0]}.`);
  for (const message of messages) {
    if (message.role === "tool") {
      const name = open.get(message.callId);
      demand(name !== undefined, `No tool call found for the output with call id ${message.callId}.`);
      message.name = name;
      open.delete(message.callId);
      continue;
    }
    assertAnswered();
    for (const { id, name } of message.role === "assistant" ? message.calls : []) {
      checkName(name);
      demand(id && !open.has(id), `The call id ${JSON.stringify(id)} is empty or repeated.`);
      open.set(id, name);
    }
  }
  assertAnswered();
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part) => part.text ?? part.refusal ?? "").join("");
}

/** Text as a stream would bring it: in up to eight pieces. */
export function pieces(text: string): string[] {
  const characters = [...text];
  const size = Math.max(4, Math.ceil(characters.length / 8));
  return Array.from({ length: Math.ceil(characters.length / size) }, (_, index) =>
    characters.slice(index * size, (index + 1) * size).join(""),
  );
}
