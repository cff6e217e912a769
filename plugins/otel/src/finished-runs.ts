// Finds each run's end exactly once among the kernels on a data folder, and keeps nothing in memory until then.

import type { PluginContext, PosternEvent, Run } from "@postern/kernel";
import { isFinal } from "@postern/protocol";
import { LRUCache } from "lru-cache";

/** A stored key for each run of a host's own that is yet to be reported. The kernel that deletes it reports it. */
const UNREPORTED = "unreported/";
const MAX_REMEMBERED_CURSORS = 1000;

/** Calls `report` with the events of each run that has ended. An automatic run that opens again is reported again. */
export function onFinishedRuns(ctx: PluginContext, report: (events: PosternEvent[]) => void): void {
  const { kernel, storage } = ctx;
  /** Where finished runs were reported up to, so that one that keeps opening again is not read from its start. */
  const cursors = new LRUCache<string, number>({ max: MAX_REMEMBERED_CURSORS });
  const stop = new AbortController();
  let queue: Promise<void> = Promise.resolve();

  /** One at a time, and a failure reaches no execution. */
  function enqueue(work: () => Promise<void>): Promise<void> {
    queue = queue.then(work).catch(warn);
    return queue;
  }

  function warn(err: unknown): void {
    ctx.log.warn({ err }, "A run's trace was lost.");
  }

  async function mark(runId: string): Promise<void> {
    if (!isHosts(await kernel.runs.get(runId)) || (await storage.get(UNREPORTED + runId))) return;
    await storage.set(UNREPORTED + runId, true, { runId });
  }

  /** An automatic run ends with an execution, and only the kernel that drove that one gets here. */
  async function reportAutomatic(runId: string, executionId: string): Promise<void> {
    if (!(await kernel.runs.get(runId))?.automatic) return;
    const events = await kernel.events.list({ runId, after: cursors.get(runId) });
    const stretch = stretchEndedBy(events, executionId);
    const last = stretch.at(-1);
    if (last === undefined) return;
    report(stretch);
    if (stretch[0] !== events[0] || cursors.delete(runId)) cursors.set(runId, last.cursor);
  }

  async function reportHosts(runId: string): Promise<void> {
    if (!(await storage.get(UNREPORTED + runId))) return;
    const run = await kernel.runs.get(runId);
    if (run === undefined || !isFinal(run.state)) return;
    const events = await kernel.events.list({ runId });
    const count = (type: string): number => events.filter((event) => event.type === type).length;
    // The executions of a failed run end after it does.
    if (count("execution_started") > count("execution_finished")) return;
    if (await storage.delete(UNREPORTED + runId)) report(events);
  }

  async function catchUp(): Promise<void> {
    for (const { key } of await storage.list(UNREPORTED)) await reportHosts(key.slice(UNREPORTED.length));
  }

  async function follow(): Promise<void> {
    for await (const event of kernel.events.follow({ channel: "automation", after: "now", signal: stop.signal })) {
      if (event.type === "execution_finished" || endsRun(event as PosternEvent))
        await enqueue(() => reportHosts(event.runId));
    }
  }

  ctx.hook("beforeExecution", ({ runId }) => mark(runId).catch(warn));
  ctx.hook("afterExecution", ({ runId, executionId }) => enqueue(() => reportAutomatic(runId, executionId)));
  ctx.hook("recover", () => void enqueue(catchUp));
  const following = follow().catch(warn);
  ctx.onUnload(async () => {
    stop.abort();
    await following;
    await enqueue(catchUp);
  });
}

function isHosts(run: Run | undefined): boolean {
  return run !== undefined && !run.automatic;
}

function endsRun(event: PosternEvent): boolean {
  return event.type === "run_state_changed" && isFinal(event.payload.to);
}

/** The events from the run's previous end to the one that this execution brought about. None if it brought none. */
function stretchEndedBy(events: PosternEvent[], executionId: string): PosternEvent[] {
  let from = 0;
  let lastFinished: string | undefined;
  for (const [index, event] of events.entries()) {
    if (event.type === "execution_finished") lastFinished = event.payload.executionId;
    if (!endsRun(event)) continue;
    if (lastFinished === executionId) return events.slice(from, index + 1);
    from = index + 1;
  }
  return [];
}
