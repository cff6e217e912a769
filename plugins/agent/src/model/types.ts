import type OpenAI from "openai";
import type { Api, DeltaBody, Usage } from "../types.ts";

export interface ModelCall {
  id: string;
  name: string;
  /** As the model wrote them, which may not be JSON. */
  arguments: string;
}

export interface OfferedTool {
  name: string;
  description: string;
  parameters: object;
}

export interface Reply {
  text: string;
  reasoning: string;
  calls: ModelCall[];
  /** With "refusal", `text` says why. */
  ending: "complete" | "truncated" | "refusal";
  usage: Usage;
  /** What the format needs back unchanged. It means nothing to another format or model. */
  native?: { api: Api; model: string; value: unknown } | undefined;
}

export type Message =
  | { role: "user"; text: string }
  | ({ role: "assistant" } & Pick<Reply, "text" | "calls" | "native">)
  | { role: "tool"; callId: string; text: string };

export interface Question {
  model: string;
  instructions: string;
  messages: Message[];
  tools: OfferedTool[];
}

export type StreamDelta = Extract<DeltaBody, { type: "text" | "reasoning" | "tool_call" }>;

export interface Reader {
  take(event: unknown): void;
  /** Undefined unless the terminal event has come. */
  finish(): Reply | undefined;
}

/** The client's side of a wire format. */
export interface Wire {
  body(question: Question): Record<string, unknown>;
  send(client: OpenAI, body: Record<string, unknown>, signal: AbortSignal): Promise<AsyncIterable<unknown>>;
  reader(model: string, emit: (delta: StreamDelta) => void): Reader;
}
