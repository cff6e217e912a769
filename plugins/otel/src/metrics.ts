import type { Attributes, Histogram, Meter, ObservableResult } from "@opentelemetry/api";
import type { PluginContext } from "@postern/kernel";

export type Instruments = Record<"runDuration" | "executionDuration" | "callDuration" | "approvalWait", Histogram>;

/** In seconds, from a quick call to a week's wait for a person. */
const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 1, 2.5, 10, 30, 120, 600, 3600, 21_600, 86_400, 604_800];

export function errorType(code: string | undefined): Attributes {
  return code === undefined ? {} : { "error.type": code };
}

/** Counts calls and executions as they end. The histograms are filled with a run's trace. */
export function createInstruments(ctx: PluginContext, meter: Meter): Instruments {
  const calls = meter.createCounter("postern.calls", { unit: "{call}", description: "Tool calls that ended." });
  ctx.hook("afterCall", ({ tool, effect }, result) => {
    const failure = errorType(result.ok ? undefined : result.error.code);
    calls.add(1, { "gen_ai.tool.name": tool, "postern.tool.effect": effect, ...failure });
  });

  const executions = meter.createCounter("postern.executions", {
    unit: "{execution}",
    description: "Executions that ended.",
  });
  ctx.hook("afterExecution", (_, result) => {
    executions.add(1, errorType(result.status === "failed" ? result.error.code : undefined));
  });

  const pending = meter.createObservableGauge("postern.approvals.pending", {
    unit: "{approval}",
    description: "Approvals that wait for a person.",
  });
  const observe = async (gauge: ObservableResult): Promise<void> =>
    gauge.observe((await ctx.kernel.approvals.pending()).length);
  pending.addCallback(observe);
  ctx.onUnload(() => pending.removeCallback(observe));

  const duration = (name: string, description: string): Histogram =>
    meter.createHistogram(name, { unit: "s", description, advice: { explicitBucketBoundaries: BUCKETS } });
  return {
    runDuration: duration("postern.run.duration", "A run, from its start to its end."),
    executionDuration: duration("postern.execution.duration", "An execution, waits included."),
    callDuration: duration("postern.call.duration", "A tool's own work, without any wait for approval."),
    approvalWait: duration("postern.approval.wait", "From an approval's request to its decision."),
  };
}
