import { equal } from "node:assert/strict";
import { cpSync } from "node:fs";
import { CONFIG, DOORS, openKernel } from "../engines/doors.ts";
import type { Bench, Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { timed } from "../harness/clock.ts";
import { alternate, REST_MS } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { type Figure, timeRatio } from "../report/figures.ts";
import { JOBS } from "../workloads/features.ts";
import { makeProject, type Sized } from "../workloads/project.ts";
import { oneCall } from "../workloads/scripts.ts";

const ROUNDS = 3;
/** A short job gets more rounds, for about this long. */
const SHORT_JOB_MS = 400;
/** Each of its jobs starts a process, and most an MCP server too. */
const CLI_ROUNDS = 1;
const TURNS = 10;

export const features: Section = {
  name: "features",
  async run(bench) {
    await using cleanUp = new AsyncDisposableStack();
    const [usual, large] = [await makeProject(bench, cleanUp, 1), await makeProject(bench, cleanUp, 10)];
    const figures: Figure[] = [];
    // MCP on HTTP differs only in its transport, which `interfaces` times.
    for (const [name, open] of Object.entries(DOORS).filter(([name]) => name !== "MCP on HTTP")) {
      await using doors = new AsyncDisposableStack();
      const enter = (project: Sized) => {
        const dataDir = bench.newFolder();
        cpSync(project.dataDir, dataDir, { recursive: true });
        return open(bench, doors, { config: project.config, dataDir });
      };
      const [usualDoor, largeDoor] = [await enter(usual), await enter(large)];
      for (const [label, job] of Object.entries(JOBS)) {
        const warmUp = job(usualDoor, usual);
        if (warmUp === undefined) continue;
        await warmUp;
        const work = (scale: number) => (scale === 1 ? job(usualDoor, usual) : job(largeDoor, large));
        figures.push(await compare(bench, `${name}: ${label}`, work, name === "CLI"));
      }
    }
    return { figures: [...figures, ...(await agentFigures(bench))] };
  },
};

async function agentFigures(bench: Bench): Promise<Figure[]> {
  const { agent }: typeof import("../../../plugins/agent/src/index.ts") = await import(built("agent"));
  const { startStandIn }: typeof import("../../../plugins/agent/src/testing/index.ts") = await import(
    built("agent-testing")
  );
  await using cleanUp = new AsyncDisposableStack();
  // A prompt is the number of scripts to run before answering.
  const model = await startStandIn({
    respond({ messages }) {
      const prompt = messages.findLastIndex(({ role }) => role === "user");
      const ran = messages.slice(prompt).filter(({ role, text }) => role === "tool" && text.includes('"completed"'));
      if (ran.length === Number(messages[prompt]?.text)) return `Ran ${ran.length}.`;
      return { calls: [{ name: "code_mode_exec", arguments: { code: oneCall().code } }] };
    },
  });
  cleanUp.defer(model.close);
  const kernel = await openKernel({ config: CONFIG, dataDir: bench.newFolder() });
  cleanUp.defer(kernel.close);
  const bot = agent({ ...model.connection, maxSteps: 1000 });
  await kernel.load(bot);

  async function converse(prompts: number, scripts: number): Promise<void> {
    const sessionId = crypto.randomUUID();
    for (let left = prompts; left > 0; left--)
      equal((await bot.run({ prompt: `${scripts}`, sessionId })).response, `Ran ${scripts}.`);
  }
  return [
    await compare(bench, `agent: a run of ${TURNS} turns`, (scale) => converse(1, TURNS * scale - 1)),
    await compare(bench, `agent: a session of ${TURNS} prompts`, (scale) => converse(TURNS * scale, 0)),
  ];
}

async function compare(bench: Bench, label: string, work: (scale: number) => unknown, cold = false): Promise<Figure> {
  const time = (scale: number) => () => timed(() => work(scale));
  const rounds = cold ? CLI_ROUNDS : Math.max(ROUNDS, Math.floor(SHORT_JOB_MS / ((await time(10)()) + 2 * REST_MS)));
  const { large, usual } = await alternate(bench.count(rounds), { large: time(10), usual: time(1) }, 0);
  return timeRatio(`${label}, at ten times its size`, median(large), median(usual), 12);
}
