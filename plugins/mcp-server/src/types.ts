/** Whose executions a connection reaches. It follows from the credential, never from what the client says. */
export interface Caller {
  readonly principal: string;
  readonly sessionId: string;
}

/** Turns words such as `approvals`, `allow`, `<id>` into a shell command that reaches this kernel's data folder. */
export type CommandLine = (...words: string[]) => string;

export interface CommonOptions {
  /** Without it, a result that needs a person says so, and offers no command. */
  commandLine?: CommandLine | undefined;
}
