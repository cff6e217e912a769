import type { ScriptLimits } from "@postern/protocol";

/** Filled in when the script starts. They spare the sandbox needless work; the kernel checks them again. */
export const limits: ScriptLimits = {
  memoryMb: 0,
  maxToolCalls: 0,
  maxValueBytes: 0,
  maxOutputBytes: 0,
  maxWholeBytes: 0,
};
