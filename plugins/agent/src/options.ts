import { PosternError, type Static, Type, validated } from "@postern/kernel";
import { MAX_TIMER_MS } from "@postern/protocol";
import type { Endpoint } from "./model/endpoint.ts";
import type { AgentOptions, Mode, Role, RunRequest, StrategyName } from "./types.ts";

/** The model of the `openai` package's own examples. */
export const OPENAI_DEFAULT_MODEL = "gpt-6.2-sol";

const closed = { additionalProperties: false };
const Name = Type.String({ minLength: 1 });
const Callback = { type: "function" };

const settingsFields = {
  mode: Type.Enum(["regular", "code-catalog", "code-namespace"]),
  strategy: Type.Enum(["tools", "directive"]),
  model: Name,
  models: Type.Partial(Type.Object({ action: Name, thinker: Name }), closed),
  instructions: Type.String(),
  tools: Type.Array(Name),
  maxSteps: Type.Integer({ minimum: 1 }),
  maxFailures: Type.Integer({ minimum: 1 }),
  contextTokens: Type.Integer({ minimum: 256 }),
  maxResultBytes: Type.Integer({ minimum: 256 }),
  verifier: Type.Union([Name, Callback]),
};
const ownerFields = { principal: Name, sessionId: Name };
const waitFields = {
  ...ownerFields,
  signal: { type: "object", required: ["addEventListener"] },
  onApproval: Callback,
  onDelta: Callback,
  onRequest: Callback,
};

/** A misspelt `sessionId` would put one user's prompt in another's conversation, so no other field is allowed. */
function fields(optional: Type.TProperties, required: Type.TProperties = {}): Type.TObject {
  return Type.Object({ ...Type.Partial(Type.Object(optional)).properties, ...required }, closed);
}

const Connection = Type.Object({
  maxRetries: Type.Integer({ minimum: 0, maximum: 100, default: 4 }),
  retryDelayMs: Type.Integer({ minimum: 0, maximum: MAX_TIMER_MS, default: 500 }),
  idleTimeoutMs: Type.Integer({ minimum: 1, maximum: MAX_TIMER_MS, default: 180_000 }),
});
const Options = fields(
  {
    ...settingsFields,
    apiKey: Type.String(),
    baseUrl: Name,
    api: Type.Enum(["responses", "chat"]),
    body: Type.Record(Type.String(), Type.Unknown()),
    verifiers: Type.Record(Type.String(), Callback),
  },
  Connection.properties,
);

const REQUESTS = {
  start: fields(
    {
      ...settingsFields,
      ...waitFields,
      extraInstructions: Type.String(),
      sharedHistory: Type.Boolean(),
      claim: Callback,
    },
    { prompt: Type.String({ pattern: "\\S" }) },
  ),
  wait: fields(waitFields, { runId: Name }),
  cancel: fields(ownerFields, { runId: Name }),
  unfinished: fields(ownerFields),
  check: fields(settingsFields),
};

export type Options = AgentOptions & Static<typeof Connection>;

export function readOptions(options: AgentOptions): Options {
  const read = validated(Options, options, "agent", "invalid_config") as unknown as Options;
  checkVerifier(read.verifier, read);
  return read;
}

/** Gives a copy without the fields that are undefined. */
export function readRequest<Request>(method: keyof typeof REQUESTS, request: Request): Request {
  return validated(REQUESTS[method], request, "request") as Request;
}

/** All that another process needs to carry a run on. */
export interface Settings {
  mode: Mode;
  strategy: StrategyName;
  models: Record<Role, string>;
  instructions: string | undefined;
  extraInstructions: string | undefined;
  sharedHistory: boolean | undefined;
  contextTokens: number;
  maxResultBytes: number | undefined;
  /** A name in `verifiers`, the plugin's function, or a function that only the starting process has. */
  verifier: { name: string } | "plugin" | "own" | undefined;
}

export function settingsFor(request: Partial<RunRequest>, options: Options, endpoint: Endpoint): Settings {
  endpoint.assertUsable();
  const {
    strategy = "tools",
    mode,
    instructions,
    verifier,
    contextTokens,
    maxResultBytes,
  } = { ...options, ...request };
  checkVerifier(verifier, options);
  const named = (role: Role): string | undefined =>
    request.models?.[role] ?? request.model ?? options.models?.[role] ?? options.model;
  const fallback = process.env.OPENAI_MODEL || (endpoint.isOpenAi ? OPENAI_DEFAULT_MODEL : undefined);
  const action = named("action") ?? fallback;
  if (action === undefined) {
    throw new PosternError("invalid_config", "No model is named. Set OPENAI_MODEL, or give the option `model`.");
  }
  return {
    mode: mode ?? (strategy === "directive" ? "regular" : "code-namespace"),
    strategy,
    models: { action, thinker: named("thinker") ?? action },
    instructions,
    extraInstructions: request.extraInstructions,
    sharedHistory: request.sharedHistory,
    contextTokens: contextTokens ?? 100_000,
    maxResultBytes,
    verifier: typeof verifier === "string" ? { name: verifier } : verifier && (request.verifier ? "own" : "plugin"),
  };
}

function checkVerifier(verifier: AgentOptions["verifier"], { verifiers = {} }: AgentOptions): void {
  if (typeof verifier !== "string" || Object.hasOwn(verifiers, verifier)) return;
  throw new PosternError("invalid_config", `There is no verifier "${verifier}". Add it to the agent's \`verifiers\`.`);
}
