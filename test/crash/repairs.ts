// Jobs that are previewed, fail twice after some of their writes, and are repaired.
import { expect } from "vitest";
import { receiptOf } from "../fixtures/durable-bank.ts";
import { resolveUnknown } from "./jobs.ts";

/** Parallel lanes of writes, some of them struck out of each plan. Only the last script gets to its end. */
export function newRepairJob(name, random) {
  const lanes = Array.from({ length: 1 + random(3) }, (_, lane) =>
    Array.from({ length: 2 + random(3) }, (_, step) => {
      const tool = ["charge", "charge", "note", "ship"][random(4)];
      // A later lane can get further than it did in the preview, and then nobody is asked about an allowed write.
      const refused = random(8) === 0 && (tool !== "note" || lane === 0);
      return { tool, key: `${name}-${lane}-${step}`, ms: random(8), refused };
    }),
  );
  const code = (failsAt) => `
    await store.set("${name}", (await store.get("${name}")) + ${failsAt === undefined ? 1 : 0});
    const done = await Promise.all(${JSON.stringify(lanes)}.map(async (lane, index) => {
      const answers = [];
      for (const { tool, ...input } of lane) {
        await tools.quote({ ms: input.ms });
        answers.push(await tools.call(tool, input).catch((error) => error.code));
        if (index === 0 && answers.length === ${failsAt}) throw new Error("A bug.");
      }
      return answers;
    }));
    return [await store.get("${name}"), done.flat()];`;
  return { name, scripts: [code(1), code(2), code()], steps: lanes.flat(), ended: [], latest: undefined };
}

/** Takes a job to its end, or throws when the host dies. */
export async function driveRepairs(host, job, ledgerFile, tally) {
  while (job.ended.length < job.scripts.length) {
    const stage = job.ended.length;
    const repairs = job.ended.at(-1)?.executionId;
    let result = await host.ask("exec", {
      code: job.scripts[stage],
      preview: true,
      repairs,
      idempotencyKey: `${job.name}/${stage}`,
    });
    while (result.status === "waiting") {
      for (const { id, plan, input } of result.approvals) {
        const strike = plan?.flatMap((line, index) => (line.input.refused ? [index] : []));
        await host.ask("approvals.decide", id, input.refused ? "deny" : "allow_once", { strike });
        if (plan) tally.plans++;
      }
      await resolveUnknown(host, result.reason === "outcome_unknown" ? result.pendingCalls : [], ledgerFile, tally);
      result = await host.ask("wait", { executionId: result.executionId });
    }
    // A script that fails while a write's outcome is unknown leaves that to be resolved before its repair.
    await resolveUnknown(
      host,
      await host.ask("approvals.unresolved", { runId: result.runId }),
      ledgerFile,
      tally,
      "failed",
    );
    job.ended.push(result);
  }
  job.latest = job.ended.at(-1);
}

export function expectRepairedEnd({ steps, ended }) {
  const answers = steps.map(({ key, refused }) => (refused ? "denied" : receiptOf(key)));
  const bug = { error: { code: "script_error", message: expect.stringContaining("A bug.") } };
  expect(ended).toMatchObject([bug, bug, { status: "completed", value: [1, answers] }]);
}
