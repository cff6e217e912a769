import { cli } from "../doors/cli.ts";
import { CONFIG, type Door, run } from "../doors/door.ts";
import { library } from "../doors/library.ts";
import { mcpOnHttp, mcpOnStdio } from "../doors/mcp.ts";
import { nats } from "../doors/nats.ts";
import type { Section } from "../harness/bench.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { type Figure, timeRatio } from "../report/figures.ts";
import { check, parallelCalls, returnedRows, type Script, sequentialCalls } from "../workloads/scripts.ts";

const ROUNDS = 9;
/** Each of its steps starts a process. */
const CLI_ROUNDS = 3;

const DOORS = { library, NATS: nats, "MCP on stdio": mcpOnStdio, "MCP on HTTP": mcpOnHttp, CLI: cli };

const JOBS: Record<string, (scale: number) => Script> = {
  "one call": (scale) => sequentialCalls(scale),
  "a 1 MB result": (scale) => returnedRows(5000 * scale),
  "300 calls": (scale) => parallelCalls(300 * scale),
  "an approval": (scale) => sequentialCalls(scale, "refundItem"),
  "20 approvals at once": (scale) => parallelCalls(20 * scale, "refundItem"),
};

/** The kernel without further plugins. `websocket` and `console` have these jobs for the gateway. */
export const interfaces: Section = {
  name: "interfaces",
  async run(bench) {
    const figures: Figure[] = [];
    for (const [name, open] of Object.entries(DOORS)) {
      await using cleanUp = new AsyncDisposableStack();
      const door = await open(bench, cleanUp, { config: CONFIG, dataDir: bench.newFolder() });
      const [rounds, warmUps] = name === "CLI" ? [CLI_ROUNDS, 0] : [ROUNDS, 2];
      for (const [job, scriptOf] of Object.entries(JOBS)) {
        const entrants = { large: () => time(door, scriptOf(10)), usual: () => time(door, scriptOf(1)) };
        const { large, usual } = await alternate(bench.count(rounds), entrants, warmUps);
        figures.push(timeRatio(`${name}: ten times ${job}, against one`, median(large), median(usual), 12));
      }
    }
    return { figures };
  },
};

async function time(door: Door, script: Script): Promise<number> {
  const startedAt = performance.now();
  const value = await run(door, { code: script.code });
  const ms = performance.now() - startedAt;
  check(script, value);
  return ms;
}
