import { webSocket } from "../doors/chat.ts";
import { cli } from "../doors/cli.ts";
import { webConsole } from "../doors/console.ts";
import { library } from "../doors/library.ts";
import { mcpOnStdio } from "../doors/mcp.ts";
import { cluster, nats } from "../doors/nats.ts";
import type { Section } from "../harness/bench.ts";
import { growthOf } from "../harness/growth.ts";
import type { Figure } from "../report/figures.ts";
import { JOBS } from "../workloads/features.ts";
import { makeProject } from "../workloads/project.ts";

/** MCP on HTTP differs only in its transport, which `interfaces` times. */
const DOORS = { library, NATS: nats, cluster, MCP: mcpOnStdio, WebSocket: webSocket, console: webConsole, CLI: cli };

/** Every feature through every door that offers it, in a section for each door. */
export const features: Section[] = Object.entries(DOORS).map(([name, open]) => ({
  name: `features-${name.toLowerCase()}`,
  async run(bench) {
    await using cleanUp = new AsyncDisposableStack();
    const enter = async (scale: number) => {
      const project = await makeProject(bench, cleanUp, scale);
      return { project, door: await open(bench, cleanUp, project) };
    };
    const [usual, large] = [await enter(1), await enter(10)];
    const figures: Figure[] = [];
    for (const [label, job] of Object.entries(JOBS)) {
      const work = (scale: number) => {
        const { door, project } = scale === 1 ? usual : large;
        return job(door, project);
      };
      const warmUp = work(1);
      if (warmUp === undefined) continue;
      await warmUp;
      figures.push(await growthOf(bench, label, work, { cold: open === cli }));
    }
    return { figures };
  },
}));
