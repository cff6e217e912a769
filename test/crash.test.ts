import { expect, test } from "vitest";
import { expectFaithfulEnd, expectNothingAcknowledgedLost } from "./crash/audit.ts";
import { drive, newJob } from "./crash/jobs.ts";
import { KILLS, killBusyHosts, SEED } from "./crash/kills.ts";
import { driveRepairs, expectRepairedEnd, newRepairJob } from "./crash/repairs.ts";

const timeout = 30_000 + KILLS * 10_000;

test(`${KILLS} kills of a busy host repeat no write and lose nothing (seed ${SEED})`, { timeout }, async () => {
  const { jobs, ledger, store } = await killBusyHosts({ newJob, drive, afterKill: expectNothingAcknowledgedLost });
  for (const job of jobs) {
    await expectNothingAcknowledgedLost(store, job);
    await expectFaithfulEnd(store, job, ledger);
  }
  expect(await store.runs.list({ limit: jobs.length + 1 })).toMatchObject(jobs.map(() => ({ state: "done" })));
});

test(`${KILLS} kills during previews and repairs repeat no write (seed ${SEED})`, { timeout }, async () => {
  const { jobs, tally } = await killBusyHosts({ newJob: newRepairJob, drive: driveRepairs, features: true });
  for (const job of jobs) expectRepairedEnd(job);
  expect(tally.plans).toBeGreaterThan(jobs.length);
});
