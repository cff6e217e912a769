import { expect, test } from "vitest";
import { shop } from "./fixtures/shop.ts";
import { nextEvent, openKernel, tempFolder } from "./kit.ts";

test("any kernel reads an execution back, with the lines of the calls that wait", async () => {
  const [dataDir, service] = [tempFolder(), shop(2)];
  const kernel = await openKernel({ dataDir, plugins: [service.plugin] });
  const code =
    "```ts\ntype Id = string;\nconst ids: Id[] = await tools.orders();\nawait Promise.all([\n  ...ids.map((id) => tools.cancel({ id })),\n  tools.setBalance({ to: 1 }),\n]);\n```";
  const { executionId, approvals } = await kernel.exec({ code, sessionId: "mine" });

  const other = await openKernel({ dataDir, resume: false });
  const record = await other.executions.get(executionId, { lines: true });
  expect(record).toMatchObject({ code, sessionId: "mine", result: undefined });
  expect(record.calls.slice(1)).toMatchObject(
    approvals.map(({ callId, input }, n) => ({ callId, input, line: [5, 5, 6][n] })),
  );
  expect(service.reads).toBe(1);
  expect(await other.executions.get(executionId, { sessionId: "yours" })).toBeUndefined();
  expect(await other.executions.get("no.such")).toBeUndefined();

  const result = await kernel.wait({ executionId, onApproval: () => "allow_once" });
  expect(await other.executions.get(executionId, { lines: true })).toMatchObject({ code, result });
});

test("a script that tampers with its stacks gets no lines, and harms nothing", async () => {
  const kernel = await openKernel({ plugins: [shop().plugin], limits: { cpuMs: 50 } });
  const code = "const write = tools.cancel({}); Array.prototype.flatMap = () => [[0, 7], 'x']; await write";
  const { executionId } = await kernel.exec({ code });
  expect((await kernel.executions.get(executionId, { lines: true })).calls[0].line).toBeUndefined();
  expect((await kernel.wait({ executionId, onApproval: () => "allow_once" })).status).toBe("completed");
});

test("reading a run while its script starts does not lose what the script saw", async () => {
  const kernel = await openKernel({ plugins: [shop().plugin] });
  const run = await kernel.runs.start({ goal: "Cancel" });
  let paused = null;
  void kernel.exec({ code: "return tools.cancel({})", runId: run.id }).then((result) => {
    paused = result;
  });
  await nextEvent(kernel, { type: "execution_started" });
  while (paused === null) await kernel.runs.get(run.id);
  expect((await kernel.executions.get(paused.executionId, { lines: true })).calls[0].line).toBe(1);
});
