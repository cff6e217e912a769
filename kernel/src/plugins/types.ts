import type { Channel, ErrorInfo, FinalResult } from "@postern/protocol";
import type { Logger } from "pino";
import type { TSchema } from "typebox";
import type {
  Caller,
  CallInfo,
  NamespaceDefinition,
  Returned,
  ToolDefinition,
  ToolHandle,
  ValueOf,
} from "../catalog/types.ts";
import type { Store, StoreContext } from "../store/port.ts";
import type { Kernel } from "../types.ts";
import type { Amendment, Attendant, Closing, RunningExecution } from "./attendants.ts";

export type Awaitable<T> = T | Promise<T>;

export interface Plugin<Config extends TSchema = TSchema> {
  id: string;
  /** Ids of plugins that load before this one, and cannot be unloaded while it is loaded. */
  dependsOn?: readonly string[];
  /** The schema of this plugin's entry in the kernel's `config`. Its defaults are filled in. */
  config?: Config;
  /** Keeps the kernel's runs in place of the data folder. It is called before any plugin's `setup`. */
  openStore?(context: StoreContext): Promise<Store>;
  /** All that it registers is undone on unload, or at once if it throws. */
  setup(ctx: PluginContext, config: NoInfer<ValueOf<Config>>): Awaitable<unknown>;
}

export function definePlugin<const Config extends TSchema = TSchema>(plugin: Plugin<Config>): Plugin<Config> {
  return plugin;
}

/** Undoes one registration before the plugin is unloaded. */
export interface Registration {
  remove(): void;
}

/** The type of each named service. A plugin that provides one adds it here, by declaration merging. */
// biome-ignore lint/suspicious/noEmptyInterface: it exists to be merged into
export interface Services {}
type Service<Name extends string> = Name extends keyof Services ? Services[Name] : unknown;

export interface PluginContext {
  readonly id: string;
  readonly kernel: Kernel;
  readonly log: Logger;
  readonly storage: PluginStorage;
  /** False in a short-lived kernel (`resume: false`), in which a plugin should serve and resume nothing. */
  readonly resumes: boolean;
  /** Absolute paths that no tool should let a script reach: the data folder and the config file. */
  readonly privatePaths: readonly string[];
  /** Adds a file or folder to every plugin's `privatePaths`. */
  protect(path: string): Registration;
  /** Texts, such as a service's credentials, that are replaced wherever they turn up in an event or a log's fields. */
  conceal(texts: readonly string[]): Registration;
  tool<
    const Input extends TSchema,
    const Output extends TSchema = TSchema,
    const Result extends Returned<ValueOf<Output>> = Returned<ValueOf<Output>>,
  >(definition: ToolDefinition<Input, Output, Result>): ToolHandle<ValueOf<Input>>;
  namespace(definition: NamespaceDefinition): Registration;
  hook<Name extends keyof Hooks>(name: Name, hook: Hooks[Name]): Registration;
  eventType(definition: { type: string; channel: Exclude<Channel, "toast">; payload?: TSchema }): Registration;
  /** Adds a field to `exec` and to the model's `code_mode_exec`. Give the schema a `description`. */
  execOption(name: string, schema: TSchema): Registration;
  command(command: Command): Registration;
  provide<Name extends string>(name: Name, service: Service<Name>): Registration;
  /** Throws `missing_service` if no loaded plugin provides it. */
  service<Name extends string>(name: Name): Service<Name>;
  /** For a service that the plugin can do without, and that may come and go. */
  optionalService<Name extends string>(name: Name): Service<Name> | undefined;
  /** Runs on unload and on close, the last registered first. */
  onUnload(cleanup: () => Awaitable<unknown>): void;
}

/** Durable JSON values that only this plugin sees. */
export interface PluginStorage {
  get(key: string): Promise<unknown>;
  /** With a `runId`, the value is deleted when that run is pruned. */
  set(key: string, value: unknown, options?: { runId?: string }): Promise<void>;
  /** Stores the value unless the key has one, and gives the value that stands. Of racing kernels, one wins. */
  add(key: string, value: unknown, options?: { runId?: string }): Promise<unknown>;
  delete(key: string): Promise<boolean>;
  list(prefix?: string): Promise<{ key: string; value: unknown }[]>;
}

export interface ExecutionInfo extends Caller {
  readonly runId: string;
  readonly executionId: string;
  /** The script as it was submitted. A direct call has none. */
  readonly code: string | undefined;
}

export type Verdict =
  | { action: "block"; reason: string }
  | { action: "ask"; reason?: string }
  /** The call is approved already: it need not ask. A block or a `deny` still stops it. */
  | { action: "vouch" };

export type CallResult = { ok: true; output: unknown } | { ok: false; error: ErrorInfo };

/** Hooks run in load order. One that is awaited and takes longer than `hookTimeoutMs` counts as having thrown. */
export interface Hooks {
  /** Throwing fails the execution before any of it runs. */
  beforeExecution(execution: ExecutionInfo): Awaitable<unknown>;
  /** Runs whenever a kernel starts or resumes an execution, and may give hooks for it alone. Throwing fails it. */
  attend(execution: RunningExecution): Awaitable<Attendant | undefined>;
  /** Sees a result that failed or was cut, before it is stored. An error is only logged. */
  amendResult(execution: RunningExecution, closing: Closing): Awaitable<Amendment | undefined>;
  /** An observer: nothing waits for it, and its errors are only logged. */
  afterExecution(execution: ExecutionInfo, result: FinalResult): unknown;
  /** Runs before a caller's tools are listed and before its executions go on: the time to load what `toolVisible` needs. */
  prepareCaller(caller: Caller): Awaitable<unknown>;
  /** False, or throwing, hides the tool from this caller. */
  toolVisible(tool: ToolHandle, caller: Caller): boolean;
  /** Returns the input to validate and run with, or undefined to leave it. Throwing fails the call. */
  transformInput(call: CallInfo): Awaitable<unknown>;
  /** Sees validated, frozen input, and runs again after an approval. Throwing denies. */
  gate(call: CallInfo): Awaitable<Verdict | undefined>;
  /** Answers a call that passed the gates, in the tool's place. Throwing fails the call. */
  answer(call: CallInfo): Awaitable<{ output: unknown } | undefined>;
  /** An observer. */
  afterCall(call: CallInfo, result: CallResult): unknown;
  /** Runs once all plugins have loaded, before stored executions resume; never with `resume: false`. An error is only logged. */
  recover(): Awaitable<unknown>;
  /** Runs when `close` is called, while the kernel still takes requests: the time to stop accepting work. An error is only logged. */
  drain(): Awaitable<unknown>;
}

/** Becomes `postern <name>`. */
export interface Command {
  name: string;
  description: string;
  /** Positional arguments, as `<required> [optional] [rest...]`. */
  arguments?: string;
  /** `flags` is written as `--json` or `-p, --port <number>`. */
  options?: readonly { flags: string; description: string; default?: string }[];
  /** Returns the exit code, or nothing for 0. */
  run(invocation: { args: string[]; options: Record<string, unknown>; signal: AbortSignal }): Awaitable<unknown>;
}
