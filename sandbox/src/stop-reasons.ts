import type { ErrorInfo, ScriptLimits } from "@postern/protocol";

export const cpuLimitError: ErrorInfo = {
  code: "timeout",
  message: "The script computed for longer than its limit (cpuMs). Look for an endless loop, or do less in one script.",
};

export function memoryLimitError({ memoryMb }: Pick<ScriptLimits, "memoryMb">): ErrorInfo {
  return {
    code: "memory_limit",
    message: `The script needed more than ${memoryMb} MB (memoryMb). Work in pages, and keep only what you need.`,
  };
}

export const sandboxMemoryError: ErrorInfo = {
  code: "memory_limit",
  message:
    "The script by itself took all the sandbox's memory (sandboxMemoryMb). Work in pages, and keep only what you need.",
};
