import type { Api } from "../types.ts";

export type StandInMessage =
  | { role: "user"; text: string }
  | { role: "assistant"; text: string; calls: { id: string; name: string; arguments: string }[] }
  | { role: "tool"; callId: string; name: string; text: string };

/** A request, the same in both wire formats. */
export interface StandInRequest {
  api: Api;
  model: string;
  instructions: string;
  messages: StandInMessage[];
  tools: { name: string; description: string; parameters: unknown }[];
  /** The body as it arrived. */
  body: string;
  /** Counts the accepted requests from 0. */
  index: number;
}

export type Fault =
  /** An HTTP error in place of the reply. */
  | { status: number; message?: string; code?: string; headers?: Record<string, string> }
  /** No response at all. */
  | "silence"
  /** The reply without its terminal event, then: silence, a clean end, a broken connection, or an error event. */
  | "stall"
  | "end_early"
  | "disconnect"
  | "stream_error";

export interface StandInTurn {
  text?: string;
  reasoning?: string;
  /** A string is sent as it is, so it can be malformed. `id` is made up when left out. */
  calls?: { name: string; arguments?: object | string; id?: string }[];
  refusal?: string;
  /** The reply ends as if at the limit of output tokens. */
  truncated?: boolean;
  fault?: Fault;
}

export interface StandInOptions {
  /** A string is a turn of that text. Throwing answers 400 with the message. */
  respond(request: StandInRequest): StandInTurn | string | Promise<StandInTurn | string>;
  /** The key to demand. `null` demands none, as a local server does. */
  apiKey?: string | null;
  /** For the usage that is reported, of the request body and of the reply. A quarter of the length when left out. */
  countTokens?(text: string): number;
}

export interface StandIn {
  /** Spread it into the options of `agent`. */
  readonly connection: { baseUrl: string; apiKey: string; model: string };
  /** Those that were accepted. */
  readonly requests: StandInRequest[];
  /** Why each of the others was refused. */
  readonly rejections: string[];
  close(): Promise<void>;
}

/** A turn with nothing left out. */
export interface FullTurn {
  model: string;
  text: string;
  reasoning: string;
  refusal: string;
  calls: { id: string; name: string; arguments: string }[];
  truncated: boolean;
  inputTokens: number;
  outputTokens: number;
}

/** The server's side of a wire format. */
export interface Format {
  /** Throws what the real API would refuse. */
  read(body: unknown): Pick<StandInRequest, "instructions" | "messages" | "tools">;
  /** Server-sent events: the reply, what ends it well, and what ends it badly. */
  write(turn: FullTurn, body: unknown): { reply: string[]; end: string[]; error: string };
}
