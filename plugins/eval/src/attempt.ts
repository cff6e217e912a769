import { type AgentOptions, type AgentResult, type Api, agent, type Mode } from "@postern/agent";
import { createKernel } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { judge } from "./checks/judge.ts";
import { instructionsFor } from "./modes.ts";
import { type Recording, startRecording } from "./recording.ts";
import type { TaskResult } from "./report.ts";
import { checkFixture, type Fixture, type Suite, type Task } from "./suite.ts";
import { type CountTokens, measure } from "./tokens.ts";

const LIMITS = { timeoutMs: 20_000, maxPendingToolCalls: 32 };
/** So wide that the loop shortens nothing. Where a model's window is too small, its server says so. */
const ROOM = { maxSteps: 50, contextTokens: 10_000_000, maxResultBytes: 16 * 1024 * 1024 };

export interface Assignment<State> {
  suite: Suite<State>;
  task: Task<State>;
  mode: Mode;
  /** The model and its server. These win over the suite's settings. */
  agentOptions: AgentOptions;
  countTokens: CountTokens;
  signal: AbortSignal | undefined;
}

/** Runs one task in one mode, on fresh data in a fresh kernel, and judges it. */
export async function attempt<State>(assignment: Assignment<State>): Promise<{ result: TaskResult; api?: Api }> {
  const { suite, task, mode, countTokens } = assignment;
  const fixture = await suite.setup();
  try {
    checkFixture(fixture, suite.tasks);
    const readState = async (): Promise<State> => JSON.parse(JSON.stringify((await fixture.state?.()) ?? null));
    const recording = startRecording();
    const { run, before, ...counts } = await runAgent(assignment, fixture, recording, readState);
    const failure = run.status === "completed" ? undefined : (run.message ?? run.stopReason);
    const reason = await readState()
      .then((after) => judge(task, { finalText: run.response, before, after, failure }))
      .catch((error: unknown) => `the check threw: ${messageOf(error)}`);
    const result: TaskResult = {
      task: task.id,
      mode,
      ok: reason === undefined,
      reason: reason ?? null,
      ...counts,
      modelTurns: run.modelTurns,
      assistantMessages: run.assistantMessages,
      toolCalls: run.toolCalls,
      ...measure(recording.bodies, countTokens),
      serverUsage: run.usage,
      finalText: run.response,
      stopReason: run.stopReason,
      warnings: [...recording.warnings],
    };
    return { result, api: recording.api };
  } finally {
    await fixture?.close?.();
  }
}

/** The kernel is closed when this resolves, so no write is still on its way to the service. */
async function runAgent<State>(
  { suite, task, mode, agentOptions, signal }: Assignment<State>,
  fixture: Fixture<State>,
  { listeners }: Recording,
  readState: () => Promise<State>,
): Promise<{ run: AgentResult; before: State; latencyMs: number; serviceCalls: number }> {
  const loop = agent({ ...ROOM, ...suite.agent, ...agentOptions });
  const kernel = await createKernel({
    plugins: [...fixture.plugins, loop],
    dataDir: ":memory:",
    config: suite.config,
    policy: suite.policy ?? { allow: ["*"] },
    limits: { ...LIMITS, ...suite.limits },
  });
  try {
    const before = await readState();
    const callsBefore = fixture.serviceCalls?.() ?? 0;
    const startedAt = performance.now();
    const instructions = instructionsFor(mode, suite.instructions);
    const tools = suite.tools?.[mode];
    const run = await loop.run({ prompt: task.prompt, mode, instructions, tools, signal, ...listeners });
    const latencyMs = Math.round(performance.now() - startedAt);
    const calls = fixture.serviceCalls?.() ?? (await kernel.events.list({ type: "tool_call_started" })).length;
    return { run, before, latencyMs, serviceCalls: calls - callsBefore };
  } finally {
    await kernel.close();
  }
}
