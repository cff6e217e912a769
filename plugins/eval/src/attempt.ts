import { type AgentOptions, type AgentResult, type Api, agent, type Mode, type SentRequest } from "@postern/agent";
import { createKernel } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { judge } from "./checks/judge.ts";
import { instructionsFor } from "./modes.ts";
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

interface Observed<State> extends Pick<TaskResult, "latencyMs" | "serviceCalls"> {
  run: AgentResult;
  before: State;
  /** Counted only after the run, so that the tokenizer adds nothing to its latency. */
  sent: { api: Api; body: string }[];
}

/** Runs one task in one mode, on fresh data in a fresh kernel, and judges it. */
export async function attempt<State>(assignment: Assignment<State>): Promise<{ result: TaskResult; api?: Api }> {
  const { suite, task, mode, countTokens } = assignment;
  const fixture = await suite.setup();
  try {
    checkFixture(fixture, suite.tasks);
    const readState = async (): Promise<State> => JSON.parse(JSON.stringify((await fixture.state?.()) ?? null));
    const { run, before, sent, ...counts } = await runAgent(assignment, fixture, readState);
    const failure = failureOf(run);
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
      ...measure(
        sent.map(({ body }) => body),
        countTokens,
      ),
      serverUsage: run.usage,
      finalText: run.response,
      stopReason: run.stopReason,
      warnings: warningsOf(run),
    };
    return { result, api: sent[0]?.api };
  } finally {
    await fixture?.close?.();
  }
}

/** The kernel is closed when this resolves, so no write is still on its way to the service. */
async function runAgent<State>(
  { suite, task, mode, agentOptions, signal }: Assignment<State>,
  fixture: Fixture<State>,
  readState: () => Promise<State>,
): Promise<Observed<State>> {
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
    const sent: Observed<State>["sent"] = [];
    const onRequest = ({ api, body }: SentRequest): unknown => sent.push({ api, body: JSON.stringify(body) });
    const startedAt = performance.now();
    const instructions = instructionsFor(mode, suite.instructions);
    const tools = suite.tools?.[mode];
    const run = await loop.run({ prompt: task.prompt, mode, instructions, tools, signal, onRequest });
    const latencyMs = Math.round(performance.now() - startedAt);
    const calls = fixture.serviceCalls?.() ?? (await kernel.events.list({ type: "tool_call_started" })).length;
    return { run, before, sent, latencyMs, serviceCalls: calls - callsBefore };
  } finally {
    await kernel.close();
  }
}

function failureOf({ status, stopReason, message, response }: AgentResult): string | undefined {
  if (status === "completed") return undefined;
  return (stopReason === "refusal" && response) || message || stopReason;
}

function warningsOf({ cutResults, trimmedTurns }: AgentResult): string[] {
  const warnings: string[] = [];
  if (cutResults > 0) warnings.push("a tool's result was cut to fit");
  if (trimmedTurns > 0) warnings.push("the history was shortened to fit the context window");
  return warnings;
}
