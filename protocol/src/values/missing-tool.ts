/** The message for a tool that does not exist, which is also that for one which the caller may not see. */
export function noToolNamed(name: string): string {
  return `No tool named ${JSON.stringify(name.slice(0, 128))} is available.`;
}

/** The name in a message that `noToolNamed` made, and nothing has been added to. */
export function missingToolIn(message: string): string | undefined {
  return /^No tool named "(.*)" is available\.$/.exec(message)?.[1];
}
