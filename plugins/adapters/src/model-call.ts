// What the adapters share: one call by a model, run for one caller.
import { hash } from "node:crypto";
import {
  type ExecOptions,
  type ExecResult,
  type Kernel,
  resultForModel,
  runModelTool,
  Type,
  validated,
} from "@postern/kernel";

export type HostKernel = Pick<Kernel, "exec" | "wait" | "modelTools" | "inspect">;

export interface AdapterOptions extends Pick<ExecOptions, "principal" | "sessionId" | "runId" | "onApproval"> {
  /** Gets each whole result, with the approvals that the model is not shown. */
  onResult?: ((result: ExecResult) => unknown) | undefined;
}

export interface ModelCall {
  name: string;
  args: unknown;
  signal: AbortSignal | undefined;
  /** Tells this call from every other in the session. Undefined where nothing can, and then a repeat runs again. */
  identity: unknown[] | undefined;
}

const anything = Type.Optional(Type.Unknown());
const Options = Type.Object(
  { principal: anything, sessionId: anything, runId: anything, onApproval: anything, onResult: anything },
  { additionalProperties: false },
);

/** With a misspelt `sessionId`, the model could wait on the default session's executions. The kernel checks values. */
export function checkOptions(options: AdapterOptions, label: string): void {
  validated(Options, options, `${label} options`, "invalid_config");
}

export function toolsFor(kernel: HostKernel, options: AdapterOptions): ReturnType<Kernel["modelTools"]> {
  const { principal, sessionId, runId } = options;
  return kernel.modelTools({ principal, sessionId, runId });
}

/** Gives what the model is to be told. */
export async function answerCall(
  kernel: HostKernel,
  { onResult, ...options }: AdapterOptions,
  { name, args, signal, identity }: ModelCall,
): Promise<Record<string, unknown>> {
  const idempotencyKey = identity && hash("sha256", JSON.stringify([identity, options.runId, args]));
  const result = await runModelTool(kernel, name, args, { ...options, signal, idempotencyKey });
  await onResult?.(result);
  return resultForModel(result);
}
