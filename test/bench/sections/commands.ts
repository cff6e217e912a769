// The features that start kernels of their own, through the library and the CLI.
import { equal, match, ok } from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { obtainNatsServer } from "../../../scripts/nats-server.ts";
import { printed } from "../doors/command.ts";
import { moveIntoCluster, nats } from "../doors/nats.ts";
import type { Bench, Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { growthOf } from "../harness/growth.ts";
import type { Figure } from "../report/figures.ts";
import { laneOf, ORDERS, SCENARIOS, suiteOf } from "../workloads/kits.ts";
import { makeProject, USUAL } from "../workloads/project.ts";

const KITS = JSON.stringify(join(import.meta.dirname, "../workloads/kits.ts"));
const COLD = { cold: true };

export const commands: Section = {
  name: "commands",
  run: async (bench) => ({ figures: [...(await evaluation(bench)), ...(await qa(bench)), await move(bench)] }),
};

function moduleOf(bench: Bench, text: string): string {
  const file = join(bench.newFolder(), "module.mjs");
  writeFileSync(file, text);
  return file;
}

async function evaluation(bench: Bench): Promise<Figure[]> {
  const { evaluate }: typeof import("../../../plugins/eval/src/index.ts") = await import(built("eval"));
  const label = `an evaluation on ${ORDERS} orders, in two modes`;
  const inLibrary = async (scale: number) => ok((await evaluate(await suiteOf(scale), { model: "scripted" })).ok);
  async function inCli(scale: number): Promise<void> {
    const suite = moduleOf(bench, `export default await (await import(${KITS})).suiteOf(${scale});`);
    ok(JSON.parse(await printed(bench, ["eval", "--suite", suite, "--model", "scripted", "--json"])).ok);
  }
  return [await growthOf(bench, `library: ${label}`, inLibrary), await growthOf(bench, `CLI: ${label}`, inCli, COLD)];
}

async function qa(bench: Bench): Promise<Figure[]> {
  const { runLane }: typeof import("../../../plugins/qa/src/index.ts") = await import(built("qa"));
  process.env.POSTERN_NATS_SERVER = obtainNatsServer();
  const figures: Figure[] = [];
  for (const name of ["gateway", "nats"]) {
    const passing = (start: (scale: number, outputDir: string) => Promise<unknown>) => async (scale: number) => {
      const outputDir = bench.newFolder();
      await start(scale, outputDir);
      const { scenarios } = JSON.parse(readFileSync(join(outputDir, "report.json"), "utf8"));
      equal(scenarios.filter(({ status }: { status: string }) => status === "pass").length, SCENARIOS * scale);
    };
    const inLibrary = passing(async (scale, outputDir) => runLane(await laneOf(name, scale), { outputDir }));
    const inCli = passing((scale, outputDir) => {
      const config = moduleOf(
        bench,
        `import { registerLane } from ${JSON.stringify(built("qa-host"))};
        const lane = await (await import(${KITS})).laneOf("${name}", ${scale});
        export default { plugins: [{ id: "lane", setup: (ctx) => void registerLane(ctx, lane) }] };`,
      );
      return printed(bench, ["qa", "many", "--config", config, "--output-dir", outputDir]);
    });
    const label = `${SCENARIOS} QA scenarios in the lane \`${name}\``;
    figures.push(await growthOf(bench, `library: ${label}`, inLibrary, COLD));
    figures.push(await growthOf(bench, `CLI: ${label}`, inCli, COLD));
  }
  return figures;
}

async function move(bench: Bench): Promise<Figure> {
  await using cleanUp = new AsyncDisposableStack();
  const [usual, large] = [await makeProject(bench, cleanUp, 1), await makeProject(bench, cleanUp, 10)];
  for (const project of [usual, large]) await nats(bench, cleanUp, project, "--cluster");
  const work = async (scale: number) =>
    match(
      await moveIntoCluster(bench, scale === 1 ? usual : large),
      RegExp(`\\(${USUAL.waitingRuns * scale} unfinished`),
    );
  return await growthOf(bench, `CLI: moving ${USUAL.waitingRuns} paused runs into a cluster`, work, COLD);
}
