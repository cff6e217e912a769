import type {
  Approval,
  Channel,
  Decision,
  DecisionResult,
  Effect,
  ExecResult,
  FinalResult,
  Grant,
  Json,
  PosternEvent,
  Resolution,
  Run,
  RunState,
  Toast,
  UnknownCall,
} from "@postern/protocol";
import type { Logger } from "pino";
import type { CallInfo, EmittedPayload, ToolHandle } from "./catalog/types.ts";
import type { Withheld } from "./journal/entries.ts";
import type { Limits } from "./limits.ts";
import type { Awaitable, CallResult, Command, Plugin } from "./plugins/types.ts";

export interface KernelOptions {
  plugins?: readonly Plugin[];
  /** Each plugin's settings, by its id. */
  config?: Record<string, unknown>;
  /** ".postern" when left out. ":memory:" keeps nothing. */
  dataDir?: string;
  policy?: Policy;
  limits?: Partial<Limits>;
  /** When left out, warnings and errors go to standard error. */
  logger?: Logger;
  /** False for a short-lived process: it continues only the executions that it starts or waits on. */
  resume?: boolean;
  /** Files that no tool should let a script reach, besides the data folder. */
  privatePaths?: readonly string[];
}

/** Lists hold tool-name globs. Deny beats ask, and ask beats allow. Where nothing speaks, reads run and writes ask. */
export interface Policy {
  allow?: readonly string[];
  ask?: readonly string[];
  deny?: readonly string[];
  /** Decides by arguments, and counts like a list. Throwing denies. */
  decide?(call: CallInfo): Awaitable<"allow" | "ask" | "deny" | undefined>;
}

/** Where work starts, these default to "local" and "default". Where it is looked up, each one given must match. */
export interface Owner {
  principal?: string | undefined;
  sessionId?: string | undefined;
}

export interface DecisionOptions extends Owner {
  /** Who decided. "local" when left out. */
  by?: string | undefined;
  /** With `deny`, the script's error carries it. */
  reason?: string | undefined;
  /** With a plan that is allowed: the lines that are denied, counted from 0. */
  strike?: readonly number[] | undefined;
}

export interface WaitOptions extends Owner {
  /** Aborting cancels the execution. */
  signal?: AbortSignal | undefined;
  /** Decides each approval in turn. Returning nothing leaves it open. */
  onApproval?:
    | ((
        approval: Approval,
      ) => Awaitable<Decision | ({ decision: Decision } & Omit<DecisionOptions, keyof Owner>) | undefined>)
    | undefined;
}

export interface ExecOptions extends WaitOptions {
  /** The run to add the execution to. It is made if it does not exist. */
  runId?: string | undefined;
  /** Within a session, a repeated key gives the first execution's result and runs nothing. */
  idempotencyKey?: string | undefined;
}

/** A plugin that adds an option with `ctx.execOption` adds it here, by declaration merging. */
export interface ExecRequest extends ExecOptions {
  code: string;
  /** With `preview()` loaded: make no write until their plan is approved. */
  preview?: boolean | undefined;
  /** With `repair()` loaded: the failed execution whose writes are not to be repeated. */
  repairs?: string | undefined;
}

export interface RecordedCall {
  callId: string;
  tool: string;
  effect: "read" | "write" | "internal";
  /** Whole and unredacted. */
  input: Json;
  /** A digest of the tool's name and its input. */
  action: string;
  /** Only for a write that was dispatched. */
  status: Effect["status"] | undefined;
  /** Only for a write. */
  result: CallResult | undefined;
  withheld: Withheld | undefined;
  /** Its approval was denied, or its line of a plan. */
  refused: boolean;
  /** With `lines`, where a pending call stands in the script. */
  line?: number;
  column?: number;
}

export interface ExecutionRecord extends Record<"executionId" | "runId" | "principal" | "sessionId", string> {
  /** A direct call has none. */
  code: string | undefined;
  options: Record<string, Json>;
  result: FinalResult | undefined;
  /** Once it has ended, the last calls may be missing, unless it failed after a write. Its events list them all. */
  calls: RecordedCall[];
  /** What each plugin has had it `remember`. */
  memos: Record<string, Record<string, Json>>;
}

export interface Executions {
  /** Reads the journal. With `lines`, it also replays an unfinished script, which costs what the script did. */
  get(executionId: string, options?: Owner & { lines?: boolean }): Promise<ExecutionRecord | undefined>;
}

export interface RunFilter extends Owner {
  runId?: string | undefined;
}

export interface CallFilter extends RunFilter {
  /** An approval's `id` is its `callId`. */
  callId?: string | undefined;
}

export interface EventFilter extends RunFilter {
  channel?: Channel | undefined;
  type?: string | undefined;
}

export interface Approvals {
  pending(filter?: CallFilter): Promise<Approval[]>;
  /** The first decision wins. Throws `not_found` for an id that never asked. */
  decide(id: string, decision: Decision, options?: DecisionOptions): Promise<DecisionResult>;
  /** One commit for each run. If any id is not found, nothing is decided. */
  decideMany(ids: readonly string[], decision: Decision, options?: DecisionOptions): Promise<DecisionResult[]>;
  /** Writes of unknown outcome, which wait for `resolve`. */
  unresolved(filter?: CallFilter): Promise<UnknownCall[]>;
  resolve(callId: string, resolution: Resolution, owner?: Owner): Promise<void>;
  grants(filter?: { principal?: string | undefined }): Promise<Grant[]>;
  /** False if there was no such grant. */
  revoke(grantId: string): Promise<boolean>;
}

export interface RunOptions extends Owner {
  goal: string;
  mode?: Run["mode"];
  maxSteps?: number;
  maxFailures?: number;
  /** Name globs. Only matching tools are visible in the run. */
  tools?: readonly string[];
}

export interface Runs {
  start(options: RunOptions): Promise<Run>;
  get(runId: string): Promise<Run | undefined>;
  /** Newest first, 100 unless `limit` says otherwise. `before` is the id of the last run of the previous page. */
  list(filter?: Owner & { state?: RunState | undefined; limit?: number; before?: string }): Promise<Run[]>;
  /** Throws `illegal_move`. Moving to `failed` cancels the run's executions. */
  move(runId: string, state: RunState, reason?: string): Promise<Run>;
  /** Counts a step, or fails the run if it has had `maxSteps`. */
  step(runId: string): Promise<Run>;
  /** Counts a failure, and fails the run at `maxFailures`. */
  countFailure(runId: string, reason: string): Promise<Run>;
  update(runId: string, fields: Partial<Pick<Run, "activeTarget" | "confidence">>): Promise<Run>;
  /** Hides every tool that matches none of the globs. A run's tools never widen. */
  narrow(runId: string, tools: readonly string[]): Promise<Run>;
  /**
   * Takes the sole right to carry the run on, until `release` or this kernel's end. Undefined if another has it. A
   * cluster's kernel that is paused or cut off loses it, which `isHeld` tells.
   */
  hold(runId: string): Promise<{ release(): Promise<void>; isHeld(): boolean } | undefined>;
}

export interface Events {
  /** Oldest first, from the cursor `after`. */
  list(filter?: EventFilter & { after?: number | undefined; limit?: number | undefined }): Promise<PosternEvent[]>;
  /** Stored events after the cursor, then live ones with toasts. It ends on abort and on close. */
  follow(
    filter?: EventFilter & { after?: number | "now" | undefined; signal?: AbortSignal | undefined },
  ): AsyncIterableIterator<PosternEvent | Toast>;
  /** Resolves once the event is stored. Throws `invalid_event` for an unknown type or a wrong payload. */
  emit<Type extends string>(runId: string, type: Type, payload: EmittedPayload<Type>): Promise<void>;
}

export interface ModelTool {
  name: "code_mode_exec" | "code_mode_wait";
  description: string;
  /** A JSON Schema. */
  input: object;
}

export interface CatalogDescription {
  tools: (Omit<ToolHandle, "remove"> & {
    /** What the policy's lists say. Arguments, gates and grants can still change it for a call. */
    access: "allow" | "ask";
    /** How a script reaches it through namespaces, such as "Shop.refund". */
    methods: string[];
  })[];
  namespaces: { id: string; globalName: string; description: string | undefined; prompt: string | undefined }[];
  /** TypeScript declarations of all of it. */
  declarations: string;
}

/** The names of all that plugins have registered. */
export type Inspection = Record<
  "plugins" | "tools" | "namespaces" | "hooks" | "services" | "commands" | "execOptions" | "eventTypes",
  string[]
>;

export interface Kernel {
  exec(request: ExecRequest): Promise<ExecResult>;
  call(tool: string, input?: unknown, options?: ExecOptions): Promise<ExecResult>;
  wait(request: WaitOptions & { executionId: string }): Promise<ExecResult>;
  /** Resolves with the final result, which is the earlier one if the execution had ended. */
  cancel(request: Owner & { executionId: string }): Promise<ExecResult>;
  readonly approvals: Approvals;
  readonly executions: Executions;
  readonly runs: Runs;
  readonly events: Events;
  /** The two tools to offer a model, describing what this caller can see. Without `namespaces`, all as `tools.*`. */
  modelTools(caller?: RunFilter & { namespaces?: boolean }): Promise<ModelTool[]>;
  describe(caller?: RunFilter): Promise<CatalogDescription>;
  load(plugin: Plugin, config?: unknown): Promise<{ id: string; unload(): Promise<void> }>;
  unload(pluginId: string): Promise<void>;
  inspect(): Inspection;
  commands(): Command[];
  /** Lets dispatched writes finish and stores all else for the next kernel. After it the process can exit. */
  close(): Promise<void>;
}
