import { lstat } from "node:fs/promises";
import { dirname } from "node:path";
import { type PluginContext, Type } from "@postern/kernel";
import { codeOf } from "@postern/protocol/values";
import { pathError, reportingAs } from "../errors.ts";
import type { Settings } from "../options.ts";
import type { Roots } from "../paths/roots.ts";
import { closed, pathSchema } from "../paths/schemas.ts";
import { splitCommandLine } from "./command-line.ts";
import { ProcessResult, runProcess } from "./process.ts";

/** Nothing here comes from the host's environment. */
const FIXED_ENV = {
  PATH: `${dirname(process.execPath)}:/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin`,
  LANG: "C.UTF-8",
  TERM: "dumb",
  NO_COLOR: "1",
};

export function registerExec(ctx: PluginContext, roots: Roots, settings: Settings): void {
  const { shellTimeoutMs, maxShellOutputBytes: maxOutputBytes } = settings;
  const env = { ...FIXED_ENV, ...settings.shellEnv };

  ctx.tool({
    name: "shell_exec_safe",
    description:
      "Run one program, with no shell: quotes work, but pipes, redirections, &&, variables and globs do not. " +
      "A non-zero exit or a timeout is a result, not an error.",
    input: Type.Object(
      {
        command: Type.String({ minLength: 1, maxLength: 16_384, description: "Such as: git commit -m 'Fix it'" }),
        cwd: Type.Optional(pathSchema("A folder in the workspace. The root by default.")),
        timeoutMs: Type.Optional(
          Type.Integer({
            minimum: 1,
            maximum: shellTimeoutMs,
            description: `${shellTimeoutMs} by default and at most.`,
          }),
        ),
      },
      closed,
    ),
    output: ProcessResult,
    // A program can do all that the host's user can, whatever its working folder.
    effect: "write",
    risk: "high",
    summarize: ({ command, cwd }) => `Run${cwd ? ` in ${JSON.stringify(cwd)}` : ""}: ${JSON.stringify(command)}`,
    dependsOn: roots.rootOf,
    check: ({ command, cwd = "." }, call) => roots.at(call, cwd, "read", () => splitCommandLine(command)),
    async execute({ command, cwd = ".", timeoutMs = shellTimeoutMs }, call) {
      call.annotate({ command });
      const [program, ...args] = await splitCommandLine(command);
      return roots.at(call, cwd, "read", async (folder) => {
        if (!(await lstat(folder.real)).isDirectory()) throw pathError(folder.path, "is not a folder");
        const options = { cwd: folder.real, env, timeoutMs, maxOutputBytes, signal: call.signal };
        return reportingAs(program, () =>
          runProcess(program, args, options).catch((error) => {
            if (codeOf(error) !== "ENOENT") throw error;
            throw pathError(program, "was not found as a program. There are no shell built-ins: for cd, give cwd");
          }),
        );
      });
    },
  });
}
