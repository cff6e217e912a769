import { type Plugin, Type, validated } from "@postern/kernel";
import { type ErrorInfo, MAX_TIMER_MS } from "@postern/protocol";
import { CheckerProcess } from "./checker-process.ts";
import { Evidence } from "./evidence.ts";
import { excerptOf } from "./excerpt.ts";
import { refusalFor } from "./refusal.ts";

export interface CheckOptions {
  /** For one script. Default 5,000. */
  timeoutMs?: number;
  /** The checker's heap. Default 256. */
  memoryMb?: number;
  /** The checker's process ends after this long without a script. Default 60,000. */
  idleMs?: number;
}

const Options = Type.Object(
  {
    timeoutMs: Type.Integer({ minimum: 1, maximum: 30_000, default: 5000 }),
    memoryMb: Type.Integer({ minimum: 64, default: 256 }),
    idleMs: Type.Integer({ minimum: 0, maximum: MAX_TIMER_MS, default: 60_000 }),
  },
  { additionalProperties: false },
);

/** Type-checks a script when it comes to its first write, and stops it there if it has a fault. */
export function check(options: CheckOptions = {}): Plugin {
  return {
    id: "check",
    setup(ctx): void {
      const checker = new CheckerProcess(validated(Options, options, "check() options", "invalid_config"));
      ctx.onUnload(() => checker.close());
      ctx.hook("attend", (execution) => {
        const { code, executionId } = execution;
        if (code === undefined) return undefined;
        return {
          async beforeWrite(): Promise<ErrorInfo | undefined> {
            const startedAt = performance.now();
            const catalog = await execution.catalog();
            const reply = await checker.check(code, excerptOf(catalog, code));
            if ("failure" in reply) {
              // The check is advice, and guards nothing: the policy and approvals hold as they do without it.
              const message = `The script goes on unchecked: ${reply.failure}.`;
              ctx.log.warn({ executionId }, message);
              execution.emit("error", { code: "check_skipped", message });
              return undefined;
            }
            const { findings } = reply;
            const refusal =
              findings.length === 0 ? undefined : refusalFor(findings, catalog, new Evidence(execution.results()));
            ctx.log.debug({ executionId, ms: performance.now() - startedAt }, "Checked a script.");
            return refusal;
          },
        };
      });
    },
  };
}
