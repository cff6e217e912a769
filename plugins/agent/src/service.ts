import { setTimeout as sleep } from "node:timers/promises";
import { type Approval, type PluginContext, PosternError, type Run } from "@postern/kernel";
import { isFinal, Turns, unlessAborted } from "@postern/protocol";
import { RecordReader } from "./loop/records.ts";
import { type Block, resultOf } from "./loop/result.ts";
import { Transcript } from "./loop/transcript.ts";
import { type Options, readRequest, type Settings, settingsFor } from "./options.ts";
import { Carrier, type Hold } from "./sessions/carrier.ts";
import { keyOf } from "./sessions/queue.ts";
import { Scheduler } from "./sessions/scheduler.ts";
import type { AgentResult, AgentService, Owner, RunIdentity, RunRequest, WaitSettings } from "./types.ts";

const DEFAULT_OWNER = { principal: "local", sessionId: "default" };
const CANCELLED = "The run was cancelled.";
const MAX_GOAL_LENGTH = 200;
const ADOPT_POLL_MS = 50;

export function createService(ctx: PluginContext, options: Options): AgentService {
  const { kernel, storage } = ctx;
  const carrier = new Carrier(ctx, options);
  const scheduler = new Scheduler(ctx, carrier);
  const records = new RecordReader(kernel);
  const { queue, audience, closing } = carrier;
  /** A session's prompts are stored one at a time, so that they keep the order of their calls. */
  const admissions = new Turns();
  ctx.conceal(carrier.model.endpoint.secrets());
  ctx.hook("recover", () => scheduler.recover());
  ctx.onUnload(async () => {
    carrier.close();
    await admissions.ended();
    await scheduler.close();
  });

  async function admit(request: RunRequest, settings: Settings): ReturnType<AgentService["start"]> {
    const { prompt, principal, sessionId, verifier } = request;
    const { maxSteps, maxFailures, tools } = { ...options, ...request };
    closing.throwIfAborted();
    scheduler.listen();
    const goal = carrier.model.endpoint.scrubReply(prompt).slice(0, MAX_GOAL_LENGTH).toWellFormed();
    const run = await kernel.runs.start({ goal, principal, sessionId, maxSteps, maxFailures, tools });
    const identity = identityOf(run);
    const hold = (await kernel.runs.hold(run.id)) as Hold;
    try {
      await Transcript.create(storage, run.id, prompt, settings);
      const runId = (await request.claim?.(run.id)) ?? run.id;
      if (runId !== run.id) {
        await stop(run.id, `The prompt was sent twice, and is run ${runId}.`);
        await hold.release();
        return started(
          runId,
          withRun({ ...identity, runId }, (first) => follow(first, request)),
        );
      }
      await enqueue(identity, prompt);
      if (request.signal?.aborted) await stop(run.id);
    } catch (error) {
      await Promise.allSettled([stop(run.id, "The prompt could not be stored."), hold.release()]);
      throw error;
    }
    if (typeof verifier === "function") carrier.ownVerifiers.set(run.id, verifier);
    scheduler.nudge(identity).holds.set(run.id, hold);
    return started(run.id, follow(identity, request));
  }

  /** The run must be held. */
  async function enqueue(identity: RunIdentity, prompt: string): Promise<void> {
    const { runId } = identity;
    if (!(await queue.join(identity))) await kernel.runs.move(runId, "idle", "An earlier prompt is ahead of it.");
    await kernel.events.emit(runId, "chat_user", { text: prompt });
  }

  /** For a run that is stored but in no queue: its kernel is about to put it there, or died first. */
  async function adopt(identity: RunIdentity, prompt: string): Promise<void> {
    const hold = await kernel.runs.hold(identity.runId);
    if (hold === undefined) return sleep(ADOPT_POLL_MS);
    try {
      const { state } = await runOf(identity.runId);
      if (!isFinal(state) && !(await queue.has(identity))) await enqueue(identity, prompt);
    } finally {
      await hold.release();
    }
  }

  async function stop(runId: string, reason = CANCELLED): Promise<void> {
    await kernel.runs.move(runId, "failed", reason).catch((error: unknown) => {
      if (!(error instanceof PosternError && error.code === "illegal_move")) throw error;
    });
  }

  /** The result of a run that has ended, or else what `carry` makes of it. */
  async function withRun(
    { runId, principal, sessionId }: Owner & { runId: string },
    carry: (identity: RunIdentity) => Promise<AgentResult>,
  ): Promise<AgentResult> {
    closing.throwIfAborted();
    scheduler.listen();
    const run = await kernel.runs.get(runId);
    while (run && (principal ?? run.principal) === run.principal && (sessionId ?? run.sessionId) === run.sessionId) {
      const queued = await queue.has(identityOf(run));
      const result = await resultIfAny(await runOf(runId));
      if (result !== undefined) return result;
      if (queued) return carry(identityOf(run));
      const transcript = await Transcript.load(storage, runId);
      if (transcript === undefined) break;
      await adopt(identityOf(run), transcript.prompt);
      closing.throwIfAborted();
    }
    throw new PosternError(
      "not_found",
      `There is no agent run ${JSON.stringify(runId.slice(0, 200))} in this session.`,
    );
  }

  async function runOf(runId: string): Promise<Run> {
    const run = await kernel.runs.get(runId);
    if (run !== undefined) return run;
    throw new PosternError("not_found", `Run ${runId} has ended, and was pruned before it was read (retentionMs).`);
  }

  /** Undefined while the run is under way and nothing blocks it. */
  async function resultIfAny(run: Run, block?: Block): Promise<AgentResult | undefined> {
    const runId = run.id;
    const ended = isFinal(run.state);
    const transcript = ended || block ? await Transcript.load(storage, runId) : undefined;
    if (transcript === undefined || (ended && transcript.openActions !== undefined)) return undefined;
    return resultOf(run, transcript, await records.read(runId, ended), ended ? undefined : block);
  }

  async function follow(identity: RunIdentity, settings: WaitSettings): Promise<AgentResult> {
    const { runId } = identity;
    const { signal } = settings;
    const cancel = (): void => void stop(runId).catch((err: unknown) => ctx.log.warn({ err }, "A cancel failed."));
    const leave = audience.add(settings, runId);
    signal?.addEventListener("abort", cancel);
    try {
      if (signal?.aborted) await stop(runId);
      for (let { onApproval } = settings; ;) {
        // Asking comes before looking, or the run could end unseen between the two.
        const worker = scheduler.nudge(identity);
        const asked = worker.ask(runId);
        asked.catch(() => {});
        const run = await runOf(runId);
        if (isFinal(run.state)) worker.leaving.add(runId);
        const ended = await resultIfAny(run);
        if (ended !== undefined) return ended;
        const block = await asked;
        if (block?.approvals.length && onApproval !== undefined) {
          if (!(await decide(block.approvals, onApproval, signal))) onApproval = undefined;
          continue;
        }
        const result = await resultIfAny(await runOf(runId), block);
        if (result !== undefined) return result;
      }
    } finally {
      leave();
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** False if any was left open. The kernel's own `wait` asks, since it gives up on one that is decided elsewhere. */
  async function decide(
    approvals: Approval[],
    ask: NonNullable<WaitSettings["onApproval"]>,
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    const leftOpen = new Set<string>();
    const onApproval: typeof ask = async (approval) => {
      const answer = leftOpen.has(approval.id) ? undefined : await ask(approval);
      if (answer === undefined) leftOpen.add(approval.id);
      return answer;
    };
    const byExecution = new Map(approvals.map((approval) => [approval.executionId, approval]));
    for (const { executionId, principal, sessionId } of byExecution.values()) {
      const waited = kernel.wait({ executionId, principal, sessionId, onApproval });
      try {
        await unlessAborted(waited, signal === undefined ? closing : AbortSignal.any([closing, signal]));
      } catch (error) {
        if (!signal?.aborted) throw error;
        return false;
      }
    }
    return leftOpen.size === 0;
  }

  const service: AgentService = {
    async start(given) {
      const request = readRequest("start", given);
      const settings = settingsFor(request, options, carrier.model.endpoint);
      const key = keyOf({ ...DEFAULT_OWNER, ...(request as object) });
      return admissions.take(key, () => admit(request, settings));
    },
    run: async (request) => (await service.start(request)).result,
    async wait(given) {
      const request = readRequest("wait", given);
      return withRun(request, (identity) => follow(identity, request));
    },
    cancel: async (request) =>
      withRun(readRequest("cancel", request), (identity) => follow(identity, { signal: AbortSignal.abort() })),
    async unfinished(owner = {}) {
      const places = await queue.open({ ...DEFAULT_OWNER, ...(readRequest("unfinished", owner) as object) });
      const runs = await Promise.all(places.map(({ runId }) => kernel.runs.get(runId)));
      return runs.flatMap((run) => (run === undefined || isFinal(run.state) ? [] : run.id));
    },
    check: (settings = {}) => void settingsFor(readRequest("check", settings), options, carrier.model.endpoint),
    subscribe: (listeners) => audience.add(listeners),
  };
  return service;
}

function started(runId: string, result: Promise<AgentResult>): Awaited<ReturnType<AgentService["start"]>> {
  // A caller that only wants the run started need not look at the result.
  result.catch(() => {});
  return { runId, result };
}

function identityOf({ id, principal, sessionId }: Run): RunIdentity {
  return { runId: id, principal, sessionId };
}
