export {
  type Approval,
  type Channel,
  type CompletedResult,
  type Decision,
  type DecisionResult,
  type Effect,
  type ErrorCode,
  type ErrorInfo,
  type EventPayloads,
  type ExecResult,
  type FailedResult,
  type Grant,
  type OutputItem,
  type Plan,
  PosternError,
  type PosternEvent,
  type Resolution,
  type Run,
  type RunState,
  reduceRun,
  type Toast,
  ToolError,
  type UnknownCall,
  type WaitingResult,
} from "@postern/protocol";
export { type Static, Type } from "typebox";
export { isIdentifier, isReservedMember, methodName } from "./catalog/names.ts";
export type {
  Caller,
  CallIdentity,
  CallInfo,
  NamespaceDefinition,
  Scope,
  ToolCall,
  ToolDefinition,
  ToolHandle,
} from "./catalog/types.ts";
export type { Member } from "./declarations/declare.ts";
export type { ScriptCatalog, ScriptTool } from "./discovery/script-catalog.ts";
export { createKernel } from "./kernel.ts";
export type { Limits } from "./limits.ts";
export { resultForModel, runModelTool } from "./model-calls.ts";
export { defineConfig } from "./options.ts";
export type { Attendant, GuardedCall, RunningExecution } from "./plugins/attendants.ts";
export {
  type CallResult,
  type Command,
  definePlugin,
  type Hooks,
  type Plugin,
  type PluginContext,
  type Services,
  type Verdict,
} from "./plugins/types.ts";
export { validated } from "./schemas/check.ts";
export type {
  ExecOptions,
  ExecRequest,
  ExecutionRecord,
  Kernel,
  KernelOptions,
  ModelTool,
  Policy,
  RecordedCall,
  WaitOptions,
} from "./types.ts";
