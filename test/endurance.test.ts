// POSTERN_ENDURANCE=200000 runs the whole test, and prints each sample as it is taken.
import { fork } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { UNREADABLE } from "./bench/harness/process-tree.ts";
import { EVERYDAY, RUNAWAYS } from "./endurance/jobs.ts";
import { sample } from "./endurance/sample.ts";
import { tempFolder } from "./kit.ts";

const EXECUTIONS = Number(process.env.POSTERN_ENDURANCE ?? 2400);
const IS_LONG = EXECUTIONS > 20_000;
const SAMPLES = IS_LONG ? 20 : 6;
/** In a short run the allocators are still warming up. */
const RESIDENT_MB = IS_LONG ? { hostMb: 4, sandboxMb: 15 } : { hostMb: 40, sandboxMb: 100 };
/** How far a figure may rise. It does not grow with the run, so a longer one finds a slower leak. */
const SLACK = {
  heapMb: 3,
  ...RESIDENT_MB,
  descriptors: 8,
  threads: 8,
  processes: 1,
  diskMb: 8,
  rows: 0,
};

async function startHost(dataDir) {
  // V8's task collects a young generation that is 80% full. The rest of its pages would then come into RSS one by one,
  // over half a million executions, and hide a leak of that size.
  const execArgv = ["--expose-gc", "--no-minor-gc-task"];
  const host = fork(new URL("endurance/host.ts", import.meta.url), [dataDir], { execArgv });
  const exited = once(host, "exit");
  onTestFinished(async () => {
    host.kill("SIGKILL");
    await exited;
  });
  const reply = async () => {
    const [message] = await Promise.race([once(host, "message"), exited]);
    expect(host.exitCode ?? host.signalCode, "The host ended").toBeNull();
    return message;
  };
  await reply();
  return { pid: host.pid, work: (until) => host.send({ until }) && reply() };
}

const options = { timeout: 120_000 + EXECUTIONS * 50 };

test(`${EXECUTIONS} mixed executions give no wrong result, and leave nothing behind`, options, async ({ skip }) => {
  skip(UNREADABLE !== undefined, UNREADABLE);
  const dataDir = tempFolder();
  const host = await startHost(dataDir);
  const samples = [];
  let report = {};
  for (let index = 1; index <= SAMPLES; index++) {
    report = await host.work((EXECUTIONS * index) / SAMPLES);
    const { executions, heapMb, wrong } = report;
    samples.push({ executions, wrong: wrong.length, heapMb: +heapMb.toFixed(1), ...sample(host.pid, dataDir) });
    if (process.env.POSTERN_ENDURANCE) console.log(JSON.stringify(samples.at(-1)), ...wrong.slice(-3));
  }

  expect([report.wrong, report.strayWrites]).toEqual([[], []]);
  expect(report.executions).toBeGreaterThanOrEqual(EXECUTIONS);
  expect(Object.keys(report.jobs).sort()).toEqual(Object.keys({ ...EVERYDAY, ...RUNAWAYS }).sort());
  if (process.env.POSTERN_ENDURANCE) console.log(JSON.stringify(report.jobs));
  // A leak lifts even the lowest of the late samples. A passing peak does not.
  const third = Math.floor(SAMPLES / 3);
  for (const [figure, slack] of Object.entries(SLACK)) {
    const values = samples.map((taken) => taken[figure]);
    const [early, late] = [Math.max(...values.slice(0, third)), Math.min(...values.slice(-third))];
    expect.soft(late, `${figure}: ${values.join(", ")}`).toBeLessThanOrEqual(early + slack);
  }
});
