// POSTERN_CLUSTER_SCRIPTS=1000 runs the whole test, with the default lease. POSTERN_SEED chooses scripts and victims.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFailed, onTestFinished, test, vi } from "vitest";
import { inGroups } from "../plugins/nats/src/cluster/concurrency.ts";
import { openNats, openObserver, publishedEvents, startHost } from "./cluster/kit.ts";
import { countWrites, expectFaithfulEnd, expectNothingAcknowledgedLost } from "./crash/audit.ts";
import { drive, newJob, seededRandom } from "./crash/jobs.ts";
import { startServers } from "./fixtures/cluster-servers.ts";
import { readLedger } from "./fixtures/durable-bank.ts";
import { tempFolder } from "./kit.ts";

const SCRIPTS = Number(process.env.POSTERN_CLUSTER_SCRIPTS ?? 48);
const SEED = Number(process.env.POSTERN_SEED ?? 1);
const LEASE_MS = process.env.POSTERN_CLUSTER_SCRIPTS ? 5000 : 1000;
const FAULTS = Math.max(4, Math.round(SCRIPTS / 40));
const JOBS_AT_ONCE = 12;
/** A kernel that is dead or stopped answers nothing, and the request goes to another. */
const RESEND_MS = 1500;

test(
  `${SCRIPTS} approving scripts survive ${FAULTS} faults of kernels and servers (seed ${SEED})`,
  async () => {
    const cluster = await startServers(3);
    onTestFinished(cluster.stop);
    const ledgerFile = join(tempFolder(), "ledger");
    const [jobRandom, random] = [seededRandom(SEED), seededRandom(SEED + 1)];
    const busOf = (n) => ({
      servers: [...cluster.urls.slice(n), ...cluster.urls.slice(0, n)],
      cluster: { leaseMs: LEASE_MS },
    });
    const everyHost = [];
    const start = (n) => everyHost[everyHost.push(startHost({ bus: busOf(n), ledger: ledgerFile })) - 1];
    onTestFailed(() => console.log(everyHost.map(({ pid, stderr }) => `${pid}: ${stderr()}`).join("\n")));
    const hosts = [0, 1, 2].map(start);
    const observer = await openObserver(busOf(0));
    await Promise.all(hosts.map(({ ready }) => ready));
    const plain = await openNats(busOf(0));
    const tally = { kill: 0, pause: 0, server: 0, drain: 0, resent: 0, done: 0, retry: 0 };

    async function request(subject, body) {
      for (; ; tally.resent++) {
        const message = await plain.nc.request(subject, JSON.stringify(body), { timeout: RESEND_MS }).catch(() => {});
        const reply = message?.json();
        if (reply?.ok) return reply.value;
        expect(reply).toBeUndefined();
        await sleep(50);
      }
    }
    /** As the warning about `retry` says: first make sure that no kernel can still send the write. */
    async function heeded(result) {
      const callIds = result.reason === "outcome_unknown" ? result.pendingCalls.map(({ callId }) => callId) : [];
      if (callIds.length > 0) await Promise.all(hosts.map((host) => host.ask("settled", callIds)));
      return result;
    }
    const methods = {
      exec: (body) => request("postern.exec.local", body).then(heeded),
      wait: (body) => request("postern.wait.local", body).then(heeded),
      "approvals.decide": (id, decision) => request("postern.approvals.decide", { id, decision }),
      "approvals.resolve": observer.approvals.resolve,
      "events.list": observer.events.list,
    };
    const anyKernel = { ask: (method, ...args) => methods[method](...args) };

    const replace = async (n, signal) => {
      const how = await hosts[n].end(signal);
      expect(how, hosts[n].stderr()).toBe(signal === "SIGKILL" ? signal : 0);
      hosts[n] = start(n);
      await hosts[n].ready;
    };
    const faults = {
      kill: (n) => replace(n, "SIGKILL"),
      async pause(n) {
        hosts[n].signal("SIGSTOP");
        await sleep(LEASE_MS * 1.6);
        hosts[n].signal("SIGCONT");
      },
      async server() {
        const stream = ["POSTERN_LOG", "POSTERN_EVENTS", "POSTERN_LOG", "POSTERN_DATA"][tally.server % 4];
        // On a busy machine, the stream may be electing.
        const server = await vi.waitUntil(async () => {
          const info = await plain.jsm.streams.info(stream).catch(() => {});
          return cluster.servers.find(({ name }) => name === info?.cluster.leader);
        }, 60_000);
        await server.stop(tally.server % 3 === 2 ? "SIGTERM" : "SIGKILL");
        await sleep(LEASE_MS);
        await server.start();
      },
      drain: (n) => replace(n, "SIGTERM"),
    };

    const jobs = [];
    for (let round = 0; round < FAULTS; round++) {
      const name = Object.keys(faults)[round % 4];
      const work = async () => {
        while (jobs.length < (SCRIPTS * (round + 1)) / FAULTS) {
          const job = newJob(`job${jobs.length}`, jobRandom);
          jobs.push(job);
          await drive(anyKernel, job, ledgerFile, tally);
        }
      };
      /** The victim is whoever has just made a write. */
      const strike = async () => {
        const bytes = () => statSync(ledgerFile, { throwIfNoEntry: false })?.size ?? 0;
        const after = bytes() + 500 + random(2500);
        await expect.poll(bytes, { timeout: 60_000, interval: 5 }).toBeGreaterThan(after);
        const { pid } = readLedger(ledgerFile).at(-1);
        await faults[name](hosts.findIndex((host) => host.pid === pid));
        tally[name]++;
      };
      await Promise.all([strike(), ...Array.from({ length: JOBS_AT_ONCE }, work)]);
    }

    const ledger = readLedger(ledgerFile);
    const counts = countWrites(jobs, ledger);
    const stored = await observer.events.list();
    console.log(JSON.stringify({ seed: SEED, scripts: jobs.length, ...tally, ...counts, events: stored.length }));
    const effects = ledger.filter(({ repeat }) => !repeat);
    expect([...Map.groupBy(effects, ({ key }) => key).values()].filter(({ length }) => length > 1)).toEqual([]);
    expect(counts).toMatchObject({ repeated: 0, lost: 0, ranThoughDenied: 0 });
    await inGroups(jobs, async (job) => {
      await expectNothingAcknowledgedLost(observer, job);
      await expectFaithfulEnd(observer, job, ledger);
    });
    expect(await observer.runs.list({ limit: SCRIPTS + 1 })).toMatchObject(jobs.map(() => ({ state: "done" })));
    expect([await observer.approvals.pending(), await observer.approvals.unresolved()]).toEqual([[], []]);
    const published = async () => (await plain.jsm.streams.info("POSTERN_EVENTS")).state.messages;
    await expect.poll(published, { timeout: 60_000 }).toBeGreaterThanOrEqual(stored.length);
    expect((await publishedEvents(plain)).map(({ id }) => id)).toEqual(stored.map(({ id }) => id));
  },
  180_000 + SCRIPTS * 2000,
);
