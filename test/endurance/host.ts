// The host under test, in a process of its own so that its figures are its own. It works a stretch for each message.
import { setTimeout as sleep } from "node:timers/promises";
import { createKernel } from "@postern/kernel";
import { memory } from "@postern/memory";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { EVERYDAY, RUNAWAYS } from "./jobs.ts";
import { ledger } from "./ledger.ts";

const JOBS_AT_ONCE = 32;
const RUNAWAY_EVERY = 251;
const RETENTION_MS = 250;
const PRUNED_WITHIN_MS = 20_000;

const service = ledger();
const kernel = await createKernel({
  dataDir: process.argv[2],
  plugins: [service.plugin, preview(), repair(), memory()],
  limits: { retentionMs: RETENTION_MS, cpuMs: 500, memoryMb: 32, maxToolCalls: 200, timeoutMs: 600_000 },
});
const [everyday, runaways] = [Object.entries(EVERYDAY), Object.entries(RUNAWAYS)];
const tally = { executions: 0, jobs: {}, wrong: [] };
let started = 0;

async function nextJob() {
  const n = started++;
  const [name, job] =
    n % RUNAWAY_EVERY === 0 ? runaways[(n / RUNAWAY_EVERY) % runaways.length] : everyday[n % everyday.length];
  // A third of the jobs share a few sessions. The others each have one that never comes back.
  const caller = { principal: `user${n % 11}`, sessionId: n % 3 === 0 ? "shared" : `session${n}` };
  const exec = (code, options) => kernel.exec({ code, ...caller, ...options });
  tally.jobs[name] = (tally.jobs[name] ?? 0) + 1;
  await job({ kernel, service, caller, exec, n, key: `k${n}` }).catch((error) =>
    tally.wrong.push(`${name} ${n}: ${error.message}`),
  );
}

await kernel.load({ id: "tally", setup: (ctx) => void ctx.hook("afterExecution", () => void tally.executions++) });

process.on("message", async ({ until }) => {
  const work = async () => {
    while (tally.executions < until && tally.wrong.length < 100) await nextJob();
  };
  await Promise.all(Array.from({ length: JOBS_AT_ONCE }, work));
  const endsAt = Date.now() + PRUNED_WITHIN_MS;
  while ((await kernel.runs.list({ limit: 1 })).length > 0 && Date.now() < endsAt) await sleep(50);
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  process.send({ ...tally, strayWrites: service.untaken, heapMb: (heapUsed + external) / 2 ** 20 });
});
process.on("disconnect", () => kernel.close());
process.send("ready");
