// POSTERN_CRASH_KILLS=200 runs the whole test. POSTERN_SEED chooses the scripts and the points at which hosts die.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { readLedger } from "../fixtures/durable-bank.ts";
import { HostDied, spawnHost } from "../fixtures/durable-remote.ts";
import { openKernel, tempFolder } from "../kit.ts";
import { countWrites, damageOf } from "./audit.ts";
import { seededRandom } from "./jobs.ts";

export const KILLS = Number(process.env.POSTERN_CRASH_KILLS ?? 15);
export const SEED = Number(process.env.POSTERN_SEED ?? 1);
const JOBS_AT_ONCE = 4;
const POINTS = ["quote", "charge:before", "charge:after", "note:after", "ship:before", "ship:after"];

/** Half of the hosts kill themselves inside a tool. The rest are killed from outside, in whatever they are doing. */
function planDeath(host, random) {
  if (random(2) === 0) return { dieAt: POINTS[random(POINTS.length)], nth: 1 + random(6) };
  let pointsLeft = 1 + random(40);
  const delayMs = random(20);
  host.onPoint((point) => point !== "loaded" && --pointsLeft === 0 && sleep(delayMs).then(host.kill));
  return {};
}

/** Keeps one host after another busy until it is killed, lets a last one finish, and checks the service's ledger. */
export async function killBusyHosts({ newJob, drive, afterKill = (_store, _job) => {}, features = false }) {
  const folder = tempFolder();
  const place = {
    dataDir: join(folder, "data"),
    ledger: join(folder, "ledger"),
    policy: { allow: ["note"] },
    features,
  };
  const [jobRandom, deathRandom] = [seededRandom(SEED), seededRandom(SEED + 1)];
  const tally = { kills: 0, midWork: 0, betweenWriteAndRecord: 0, done: 0, retry: 0, failed: 0, plans: 0 };
  const jobs = [];
  const unfinished = () => jobs.filter(({ latest }) => (latest?.status ?? "waiting") === "waiting");
  const addJob = () => jobs[jobs.push(newJob(`job${jobs.length}`, jobRandom)) - 1];
  const openStore = () => openKernel({ dataDir: place.dataDir, resume: false });

  // Where a kill lands depends on timing, so a short run can need a few more to reach the moment that matters.
  const needsMore = () => tally.betweenWriteAndRecord < KILLS * 0.2 && tally.kills < KILLS * 2;

  let next = spawnHost();
  for (let cursor = 0; tally.kills < KILLS || needsMore(); tally.kills++) {
    const host = next;
    next = spawnHost();
    const carried = unfinished();
    const firstNew = jobs.length;
    await host.ask("open", { ...place, ...planDeath(host, deathRandom) }).catch(expectDeath);
    const work = async (index) => {
      for (let job = carried[index] ?? addJob(); ; job = addJob()) await drive(host, job, place.ledger, tally);
    };
    await Promise.all(Array.from({ length: JOBS_AT_ONCE }, (_, index) => work(index).catch(expectDeath)));
    expect(await host.exited, host.stderr()).toBe("SIGKILL");

    const store = await openStore();
    for (const job of [...carried, ...jobs.slice(firstNew)]) await afterKill(store, job);
    const { midWork, unrecordedWrite } = await damageOf(store, readLedger(place.ledger), host.pid, cursor);
    tally.midWork += midWork;
    tally.betweenWriteAndRecord += unrecordedWrite;
    cursor = (await store.events.list({ after: cursor })).at(-1)?.cursor ?? cursor;
    await store.close();
  }
  await next.ask("open", place);
  await Promise.all(unfinished().map((job) => drive(next, job, place.ledger, tally)));
  await next.kill();

  const ledger = readLedger(place.ledger);
  const counts = countWrites(jobs, ledger);
  const idempotentRepeats = ledger.length - counts.writes;
  console.log(JSON.stringify({ seed: SEED, ...tally, idempotentRepeats, jobs: jobs.length, ...counts }));
  expect(counts).toMatchObject({ repeated: 0, lost: 0, ranThoughDenied: 0 });
  const store = await openStore();
  expect([await store.approvals.pending(), await store.approvals.unresolved()]).toEqual([[], []]);
  expect(tally.midWork).toBeGreaterThanOrEqual(tally.kills * 0.9);
  expect(tally.betweenWriteAndRecord).toBeGreaterThanOrEqual(KILLS * 0.2);
  return { jobs, ledger, store, tally };
}

function expectDeath(error) {
  if (!(error instanceof HostDied)) throw error;
}
