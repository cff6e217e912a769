import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SpanStatusCode } from "@opentelemetry/api";
import { InMemoryMetricExporter, MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { testKernel } from "@postern/kernel/testing";
import { expect, onTestFinished, test } from "vitest";
import { otel } from "./index.ts";

const bank = {
  id: "bank",
  setup(ctx) {
    const input = { type: "object" };
    const refuse = ({ who }) => Promise.reject(new Error(`No account of ${who}.`));
    ctx.tool({ name: "look", description: "Look.", input, effect: "read", execute: (given) => given });
    ctx.tool({ name: "broken", description: "Fail.", input, effect: "read", execute: refuse });
    ctx.tool({ name: "pay", description: "Pay.", input, execute: () => "paid" });
  },
};

function collector() {
  const exporter = new InMemorySpanExporter();
  const started = [];
  const counter = { onStart: (span) => started.push(span), onEnd() {} };
  const tracerProvider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter }), counter] });
  const metricExporter = new InMemoryMetricExporter(1);
  const meterProvider = new MeterProvider({
    readers: [new PeriodicExportingMetricReader({ exporter: metricExporter })],
  });
  const dataDir = mkdtempSync(join(tmpdir(), "postern-otel-"));
  onTestFinished(() => meterProvider.shutdown().then(() => rmSync(dataDir, { recursive: true })));
  return {
    started,
    spans: () => exporter.getFinishedSpans(),
    /** Each span as the names on the way to it, in the order they ended. */
    paths() {
      const byId = new Map(this.spans().map((span) => [span.spanContext().spanId, span]));
      const path = ({ name, parentSpanContext: parent }) =>
        parent ? `${path(byId.get(parent.spanId))}/${name}` : name;
      return this.spans().map(path);
    },
    async metrics() {
      await meterProvider.forceFlush();
      const [{ metrics }] = metricExporter.getMetrics().at(-1).scopeMetrics;
      return Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
    },
    async open(plugins = [otel({ tracerProvider, meterProvider })]) {
      const kernel = await testKernel([bank, ...plugins], { dataDir, policy: {} });
      onTestFinished(() => kernel.close());
      return kernel;
    },
  };
}

const RUN = "postern.run";
const EXECUTION = `${RUN}/postern.execution`;
const ms = ([seconds, nanoseconds]) => Math.round(seconds * 1000 + nanoseconds / 1e6);

test("calls nest in their execution and run, with status and metrics, and without any value", async () => {
  const seen = collector();
  const kernel = await seen.open();
  const code = `const who = "Private"; await tools.look({ who });
    await tools.pay({ who }).catch(() => {}); await tools.broken({ who })`;
  await kernel.exec({ code, onApproval: () => ({ decision: "deny", reason: "Private" }) });
  await expect.poll(() => seen.paths().at(-1)).toBe(RUN);

  const calls = ["execute_tool look", "execute_tool pay", "execute_tool broken"];
  expect(seen.paths()).toEqual([...calls.map((name) => `${EXECUTION}/${name}`), EXECUTION, RUN]);
  const codes = ["denied", "tool_error", "tool_error", "failed"];
  expect(seen.spans().map(({ status }) => status)).toEqual([
    { code: SpanStatusCode.UNSET },
    ...codes.map((message) => ({ code: SpanStatusCode.ERROR, message })),
  ]);
  expect(seen.spans()[1].attributes).toMatchObject({ "gen_ai.tool.name": "pay", "postern.approval.decision": "deny" });

  const metrics = await seen.metrics();
  const counted = metrics["postern.calls"].map(({ attributes, value }) => [attributes["error.type"], value]);
  expect(counted).toEqual([undefined, "denied", "tool_error"].map((type) => [type, 1]));
  expect(metrics["postern.executions"]).toMatchObject([{ attributes: { "error.type": "tool_error" }, value: 1 }]);
  for (const name of ["run.duration", "execution.duration", "call.duration", "approval.wait"]) {
    expect(metrics[`postern.${name}`][0].value.count).toBe(1);
  }

  await kernel.call("Private");
  await kernel.unload("otel");
  expect(seen.paths().at(-3)).toBe(`${EXECUTION}/execute_tool`);
  const exported = seen.spans().map(({ name, attributes, events, status }) => [name, attributes, events, status]);
  expect(JSON.stringify([exported, metrics])).not.toContain("Private");
});

test("a waiting run holds no span, and after a restart its trace has the true times", async () => {
  const seen = collector();
  const before = await seen.open();
  const { executionId, runId, approvals } = await before.exec({ code: "await tools.look({}); await tools.pay({})" });
  expect((await seen.metrics())["postern.approvals.pending"][0].value).toBe(1);
  await before.close();
  expect(seen.started).toEqual([]);

  const kernel = await seen.open();
  await kernel.approvals.decide(approvals[0].id, "allow_once");
  await kernel.wait({ executionId });
  const events = await kernel.events.list({ runId });
  await kernel.close();
  const timeOf = (type) => Date.parse(events.findLast((event) => event.type === type).timestamp);
  expect(
    seen
      .spans()
      .slice(1)
      .map(({ startTime, endTime }) => [ms(startTime), ms(endTime)]),
  ).toEqual([
    [timeOf("tool_call_started"), timeOf("tool_call_finished")],
    [timeOf("execution_started"), timeOf("execution_finished")],
    [timeOf("run_started"), timeOf("run_state_changed")],
  ]);
});

test("two kernels on one folder report each run once, and a run that opens again once more", async () => {
  const seen = collector();
  const [one, two] = [await seen.open(), await seen.open()];
  const run = await one.runs.start({ goal: "Look." });
  for (const kernel of [one, two]) await kernel.call("look", {}, { runId: run.id });
  await two.runs.move(run.id, "done");
  for (const kernel of [one, two, one, one]) await kernel.call("look", {}, { runId: "again" });
  await Promise.all([one.close(), two.close()]);
  const count = (path) => seen.paths().filter((other) => other === path).length;
  expect([RUN, EXECUTION, `${EXECUTION}/execute_tool look`].map(count)).toEqual([5, 6, 6]);
});

test("a run that failed while no kernel was tracing is reported by the next, with its cancelled call", async () => {
  const seen = collector();
  const first = await seen.open();
  const run = await first.runs.start({ goal: "Pay." });
  const { executionId } = await first.call("pay", {}, { runId: run.id });
  await first.close();
  const untraced = await seen.open([]);
  await untraced.runs.move(run.id, "failed", "Given up.");
  await untraced.wait({ executionId });
  await seen.open();
  const statuses = () => seen.spans().map(({ status }) => status.message);
  await expect.poll(statuses).toEqual(["cancelled", "cancelled", "failed"]);
});

test("with no SDK it changes nothing, and unloading leaves nothing behind", async () => {
  const kernel = await collector().open([]);
  const before = kernel.inspect();
  const loaded = await kernel.load(otel());
  expect(await kernel.call("look", { a: 1 })).toMatchObject({ value: { a: 1 } });
  await loaded.unload();
  expect(kernel.inspect()).toEqual(before);
});

test("a misspelt option is refused, since nothing would be exported", () => {
  expect(() => otel({ traceProvider: {} })).toThrow(/no option traceProvider.*tracerProvider/);
});
