import { type MeterProvider, metrics, type TracerProvider, trace } from "@opentelemetry/api";
import { type Plugin, PosternError } from "@postern/kernel";
import { onFinishedRuns } from "./finished-runs.ts";
import { createInstruments } from "./metrics.ts";
import { recordTrace } from "./spans.ts";

export interface OtelOptions {
  /** The global providers when left out. Register them before the kernel is made. */
  tracerProvider?: TracerProvider | undefined;
  meterProvider?: MeterProvider | undefined;
}

/** Spans for each run, execution and call, made from the run's stored events when it ends; and metrics. */
export function otel({ tracerProvider, meterProvider, ...others }: OtelOptions = {}): Plugin {
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw new PosternError(
      "invalid_config",
      `otel has no option ${unknown}. It takes tracerProvider and meterProvider.`,
    );
  }
  return {
    id: "otel",
    setup(ctx) {
      const tracer = (tracerProvider ?? trace).getTracer("postern");
      const instruments = createInstruments(ctx, (meterProvider ?? metrics).getMeter("postern"));
      onFinishedRuns(ctx, (events) => recordTrace(tracer, instruments, events));
    },
  };
}
