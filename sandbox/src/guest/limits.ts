// Set when the script starts. They spare the sandbox needless work; the kernel checks them again.

export let maxToolCalls = 0;
export let maxValueBytes = 0;
export let maxOutputBytes = 0;
export let maxWholeBytes = 0;

export function set(toolCalls: number, valueBytes: number, outputBytes: number, wholeBytes: number): void {
  maxToolCalls = toolCalls;
  maxValueBytes = valueBytes;
  maxOutputBytes = outputBytes;
  maxWholeBytes = wholeBytes;
}
