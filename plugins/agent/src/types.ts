import type { Approval, EventPayloads, Plugin, UnknownCall, WaitOptions } from "@postern/kernel";

/** How tools are offered: each directly, or to scripts as `tools.*`, or to scripts with namespaces. */
export type Mode = "regular" | "code-catalog" | "code-namespace";
/** `tools` uses the API's tool calling. `directive` is for models without it. */
export type StrategyName = "tools" | "directive";
/** `action` chooses calls. In the directive strategy, `thinker` writes the answer. */
export type Role = "action" | "thinker";
export type Api = "responses" | "chat";

/** Set for the plugin, and overridden for a run. They are stored with the run, so they hold after a restart. */
export interface RunSettings {
  /** "code-namespace" when left out, or "regular" with the directive strategy. */
  mode?: Mode | undefined;
  strategy?: StrategyName | undefined;
  /** For each role that `models` does not name. `OPENAI_MODEL` when left out. */
  model?: string | undefined;
  models?: { [R in Role]?: string | undefined } | undefined;
  /** The system prompt. */
  instructions?: string | undefined;
  /** Name globs. Only matching tools are visible in the run. */
  tools?: readonly string[] | undefined;
  /** Model turns in one run. */
  maxSteps?: number | undefined;
  /** Turns in one run that may end in a failed call, a malformed reply or a failed check. */
  maxFailures?: number | undefined;
  /** A request is kept under this many tokens, by an estimate from its size. */
  contextTokens?: number | undefined;
  /** What the model is told of one call is cut to this size. When left out, only the kernel's limits cut it. */
  maxResultBytes?: number | undefined;
  /** A function, or a name in the plugin's `verifiers`. A run's own function does not survive a restart. */
  verifier?: Verifier | string | undefined;
}

export interface AgentOptions extends RunSettings {
  /** `OPENAI_API_KEY` when left out. Only OpenAI's own address needs one. */
  apiKey?: string | undefined;
  /** `OPENAI_BASE_URL` when left out, or else OpenAI's. */
  baseUrl?: string | undefined;
  /** "responses" at OpenAI's address, and "chat" (Chat Completions) anywhere else. */
  api?: Api | undefined;
  /** Further fields of every request body, such as `temperature`. */
  body?: Record<string, unknown> | undefined;
  /** Further attempts at one turn. */
  maxRetries?: number | undefined;
  /** The first pause between attempts, which doubles. A `Retry-After` header overrides it. */
  retryDelayMs?: number | undefined;
  /** How long the server may send nothing. */
  idleTimeoutMs?: number | undefined;
  verifiers?: Record<string, Verifier> | undefined;
}

export interface Owner {
  principal?: string | undefined;
  sessionId?: string | undefined;
}

/** Observers: nothing waits for them, and their errors are only logged. */
export interface Listeners {
  onDelta?: ((delta: Delta) => unknown) | undefined;
  /** Sees each request just before it is sent, retries too. */
  onRequest?: ((request: SentRequest) => unknown) | undefined;
}

/** All of these apply until the result is given. */
export interface WaitSettings extends Owner, Listeners {
  /** Aborting cancels the run. */
  signal?: AbortSignal | undefined;
  /** Decides each approval in turn. Returning nothing leaves it open. */
  onApproval?: WaitOptions["onApproval"];
}

export interface RunRequest extends RunSettings, WaitSettings {
  prompt: string;
  /** Follows `instructions` in the system prompt. */
  extraInstructions?: string | undefined;
  /** Runs of any principal with this `sessionId` and this flag see each other's prompts and responses, and no calls. */
  sharedHistory?: boolean | undefined;
  /**
   * Makes a prompt run once, however often it is sent. It gets the new run's id before any of it runs, and gives the
   * id that stands, as `ctx.storage.add` does. If that is another's, the new run is dropped and that one awaited.
   */
  claim?: ((runId: string) => Promise<string>) | undefined;
}

export interface RunIdentity {
  runId: string;
  principal: string;
  sessionId: string;
}

export type DeltaBody =
  | { type: "text" | "reasoning"; text: string }
  /** `text` is the next piece of the arguments of the turn's call number `index`. */
  | { type: "tool_call"; index: number; name: string; text: string }
  /** `text` is what the model is told. */
  | { type: "tool_result"; index: number; name: string; ok: boolean; text: string }
  /** A retry went another way: discard this step's deltas so far. */
  | { type: "reset" };

/** `step` counts the run's model turns from 1. */
export type Delta = RunIdentity & { step: number } & DeltaBody;

export interface SentRequest extends RunIdentity {
  step: number;
  /** From 1. */
  attempt: number;
  role: Role;
  api: Api;
  /** What is sent as JSON. It holds no key. */
  body: Record<string, unknown>;
}

/** As the server counted. Cached tokens are part of the input, and reasoning tokens of the output. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
  cachedTokens: number;
  reasoningTokens: number;
}

/** What tools recorded with `call.emit`. */
export interface Records {
  observations: EventPayloads["observe_snapshot"][];
  artifacts: EventPayloads["artifact"][];
  /** The latest list. */
  todos: EventPayloads["todo_update"]["items"];
}

export type Verification = EventPayloads["verification"];

/** Checks an answer. A failed check goes back to the model. Throwing fails the run. */
export type Verifier = (
  outcome: RunIdentity & Records & { prompt: string; response: string; signal: AbortSignal },
) => boolean | Verification | Promise<boolean | Verification>;

export type FailureReason =
  | "max_steps"
  | "max_failures"
  | "cancelled"
  | "refusal"
  | "truncated"
  | "model_error"
  | "verifier_error"
  | "internal_error";
export type WaitReason = "approval" | "outcome_unknown" | "parked";
export type StopReason = "answered" | FailureReason | WaitReason;

export interface AgentResult extends RunIdentity, Records {
  status: "completed" | "failed" | "waiting_for_approval";
  stopReason: StopReason;
  /** Why the run failed or waits, in a sentence. */
  message?: string;
  /** The final response. Empty while there is none. */
  response: string;
  /** All that the model has said to the user, turn by turn. An answer that failed its check is left out. */
  messages: string[];
  /** The reasoning text of every turn. */
  reasoning: string;
  /** What a person must decide before the run goes on. */
  approvals: Approval[];
  /** Writes of unknown outcome, which a person must resolve before the run goes on. */
  unresolved: UnknownCall[];
  /** Set when what waits is an earlier run of the session, behind which this one is queued. */
  blockedBy?: string;
  usage: Usage;
  /** Replies of the model. Retries do not count. */
  modelTurns: number;
  /** Replies that held text. */
  assistantMessages: number;
  /** Calls that the model made itself. Those of its scripts do not count. */
  toolCalls: number;
  /** Turns for which history was shortened to fit `contextTokens`. */
  trimmedTurns: number;
  /** Results that were cut to fit `maxResultBytes` or the kernel's `maxOutputBytes`. */
  cutResults: number;
}

/** These resolve for anything that a model can cause. They throw for a wrong request or setting, and on close. */
export interface AgentService {
  /** Resolves once the prompt is stored. `result` is what `wait` would give. */
  start(request: RunRequest): Promise<{ runId: string; result: Promise<AgentResult> }>;
  /** `start`, then its result. */
  run(request: RunRequest): Promise<AgentResult>;
  /** Waits until the run ends or needs a person, in this process or another. Each part of the owner given must match. */
  wait(request: WaitSettings & { runId: string }): Promise<AgentResult>;
  /** Gives the final result, which is the earlier one if the run had ended. */
  cancel(request: Owner & { runId: string }): Promise<AgentResult>;
  /** The ids of the session's runs that have not ended, in turn. */
  unfinished(owner?: Owner): Promise<string[]>;
  /** Throws what `start` would for a missing key or model, and sends nothing. */
  check(settings?: RunSettings): void;
  /** Listens to every run that this process carries on. Returns the undo. */
  subscribe(listeners: Listeners): () => void;
}

/** Once a kernel has loaded the plugin, it is also the service. */
export interface AgentPlugin extends Plugin, AgentService {}

declare module "@postern/kernel" {
  interface Services {
    agent: AgentService;
  }
  interface EventPayloads {
    model_turn: { step: number; role: Role; model: string; usage: Usage; trimmed: boolean };
    model_retry: { step: number; attempt: number; delayMs: number; message: string };
  }
}
