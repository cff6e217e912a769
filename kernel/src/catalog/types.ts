import type { EventPayloads, KernelEventType, Risk } from "@postern/protocol";
import type { Static, TSchema } from "typebox";
import type { Awaitable } from "../plugins/types.ts";

/** On whose behalf something happens. There is no run while tools are only being listed. */
export interface Caller {
  readonly principal: string;
  readonly sessionId: string;
  readonly runId?: string | undefined;
}

export interface CallIdentity extends Caller {
  readonly runId: string;
  readonly executionId: string;
  /** Unique everywhere, and the same on a retry: use it as an idempotency key. */
  readonly callId: string;
}

/** A call as hooks and the policy see it. */
export interface CallInfo extends CallIdentity {
  readonly tool: string;
  readonly plugin: string;
  readonly effect: "read" | "write";
  // biome-ignore lint/suspicious/noExplicitAny: its shape follows from `tool`, which types cannot express
  readonly input: any;
}

/** The payload of an event type that plugins may emit. Types that were not declared take any object. */
export type EmittedPayload<Type extends string> = Type extends KernelEventType
  ? never
  : (Type extends keyof EventPayloads ? EventPayloads[Type] : unknown) & Record<string, unknown>;

/** A call as its tool sees it. */
export interface ToolCall extends CallIdentity {
  /** Aborts when the call times out, or is no longer wanted. */
  readonly signal: AbortSignal;
  /** The script is only being rehearsed, and will run again. */
  readonly rehearsal: boolean;
  /** Adds an event to the run, with this call's `executionId`, `callId` and `tool` in its payload. */
  emit<Type extends string>(type: Type, payload: EmittedPayload<Type>): void;
  /** Adds fields to `result.metadata` of this call's `tool_call_finished` event. */
  annotate(metadata: Record<string, unknown>): void;
}

/** The type of a TypeBox, JSON or Standard Schema's values. */
export type ValueOf<Schema extends TSchema> = Schema extends { "~standard": { types?: infer Types } }
  ? NonNullable<Types> extends { output: infer Value }
    ? Value
    : unknown
  : Static<Schema>;

/** A result is inferred as if `as const`, so that its literals fit an enum. That makes its arrays read-only. */
export type Returned<Value> = Value extends object ? { readonly [Key in keyof Value]: Returned<Value[Key]> } : Value;

export interface ToolDefinition<
  Input extends TSchema = TSchema,
  Output extends TSchema = TSchema,
  Result = Returned<ValueOf<Output>>,
> {
  /** Letters, digits, `_`, `-` and `.`, at most 128. Unique in the kernel. */
  name: string;
  description: string;
  /** TypeBox, plain JSON Schema, or a Standard Schema that gives JSON Schema, as Zod's do. */
  input: Input;
  output?: Output;
  /** False if `output` only describes what the tool returns, as for a service that strays from its own schema. */
  checkOutput?: boolean;
  /** "write" when left out. */
  effect?: "read" | "write";
  /** Safe to run again under the same `callId`. */
  idempotent?: boolean;
  /**
   * It touches only what is kept for scripts, and its events show no values. As a write it is journaled like any other,
   * but it runs without asking, is no effect, and runs in a rehearsal too, where it must leave nothing behind.
   */
  internal?: boolean;
  /** Shown to the approver. When left out, "low" for a read and "medium" for a write. */
  risk?: Risk;
  /** Refuses, by throwing, input that the schema cannot. It runs before anyone is asked to approve. */
  check?(input: NoInfer<ValueOf<Input>>, call: CallIdentity): Awaitable<unknown>;
  /** True asks, even under `allow`. False runs without asking, unless the policy or a gate says otherwise. */
  needsApproval?(input: NoInfer<ValueOf<Input>>, call: CallIdentity): Awaitable<boolean | undefined>;
  /** One line for the approver. */
  summarize?(input: NoInfer<ValueOf<Input>>): string;
  /** What, besides its input, gives the action its meaning. Approvals and grants hold only while it is the same. */
  dependsOn?(call: CallIdentity): Awaitable<unknown>;
  /** `input` is validated and frozen. */
  execute(input: NoInfer<ValueOf<Input>>, call: ToolCall): Awaitable<Result>;
}

declare const inputType: unique symbol;

export interface ToolHandle<Input = unknown> {
  readonly name: string;
  readonly plugin: string;
  readonly description: string;
  readonly effect: "read" | "write";
  readonly idempotent: boolean;
  readonly internal: boolean;
  readonly input: TSchema;
  readonly output: TSchema | undefined;
  readonly [inputType]?: Input;
  remove(): void;
}

/** Turns a script's positional arguments into the tool's input, which is then validated. */
// biome-ignore lint/suspicious/noExplicitAny: a script can pass anything, and validation follows
export type Mapper<Input = unknown> = (args: any[]) => Input;

export interface MethodOptions {
  /** Declares positional parameters to the model, in order. A name that ends in `?` is optional. */
  parameters?: Record<string, TSchema>;
  /** Shown in place of the tool's. */
  description?: string;
}

declare const methodType: unique symbol;

/** What `tool()` returns inside `createScope`. */
export interface Method {
  readonly [methodType]: true;
}

export type Constant = null | boolean | number | string | readonly Constant[] | { readonly [key: string]: Constant };

export interface Scope {
  readonly [name: string]: Method | Constant | Scope | undefined;
}

export interface ScopeContext extends Caller {
  tool<Input = unknown>(
    tool: ToolHandle<Input> | string,
    mapper?: Mapper<NoInfer<Input>>,
    options?: MethodOptions,
  ): Method;
  /** Another name for a method or a scope, which works in scripts but is not shown to the model. */
  alias<Member extends Method | Scope>(member: Member): Member;
}

export interface NamespaceDefinition {
  id: string;
  /** The name of the script's global. */
  globalName: string;
  description?: string;
  /** Guidance for the model, shown only while the namespace is visible. */
  prompt?: string;
  /** The only tools that it may reach, all of which must be visible. Left out: any of the plugin's, hidden singly. */
  requiredToolNames?: readonly string[];
  /** The scope is the same for every caller, so `createScope` need run only when the catalog has changed. */
  sharedScope?: boolean;
  /** Runs for each execution. Left out: the tools by camel-cased name. */
  createScope?(context: ScopeContext): Awaitable<Scope>;
}
