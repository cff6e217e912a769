import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI } from "../doors/command.ts";
import { CONFIG } from "../doors/door.ts";
import type { Bench, Section } from "../harness/bench.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { timeRatio } from "../report/figures.ts";
import { check, oneCall } from "../workloads/scripts.ts";

const TIMEOUT_MS = 30_000;

export const cold: Section = {
  name: "cold",
  async run(bench) {
    const folder = bench.newFolder();
    const { cli, bare } = await alternate(bench.count(10), {
      cli: () => timeCli(bench, folder),
      bare: async () => (await timeNode(bench, folder, ["-e", "0"])).ms,
    });
    const label = "cold `postern run` of one call (TypeScript config), against `node -e 0`";
    return { figures: [timeRatio(label, median(cli), median(bare), 6)] };
  },
};

async function timeCli(bench: Bench, folder: string): Promise<number> {
  const script = oneCall();
  writeFileSync(join(folder, "script.js"), script.code);
  const args = [CLI, "run", "script.js", "--json", "--config", CONFIG, "--data-dir", "data"];
  const { ms, stdout } = await timeNode(bench, folder, args);
  check(script, JSON.parse(stdout).value);
  return ms;
}

/** From spawning the process to its exit. */
async function timeNode({ signal }: Bench, cwd: string, args: string[]): Promise<{ ms: number; stdout: string }> {
  const startedAt = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd, signal, timeout: TIMEOUT_MS });
  return { ms: performance.now() - startedAt, stdout };
}
