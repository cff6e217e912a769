import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { toJson } from "@postern/protocol";
import { withKernel } from "../kernels.ts";
import type { HostJob, HostReport } from "./host.ts";
import { outcomeOf, row, verdict } from "./steps.ts";

const SCRIPT = `const id = "PX-73";
const [title, scenes] = await Promise.all([
  tools.fictions_get_title({ id }),
  tools.fictions_list_scenes({ titleId: id }),
]);
const pages = scenes.reduce((sum, scene) => sum + scene.pages, 0);
const update = await tools.fictions_update_status({ id, status: "preproduction" });
return { title: title.title, pages, status: update.status };`;

const EXPECTED = {
  value: { title: "The Glass Orchard", pages: 96, status: "preproduction" },
  served: ["getTitle", "listScenes", "updateStatus"],
};

/** Kills a real host while its script waits for approval, and lets another finish. True if no call was repeated. */
export async function showRestart(signal: AbortSignal): Promise<boolean> {
  const dataDir = mkdtempSync(join(tmpdir(), "postern-demo-"));
  const hosts: ChildProcess[] = [];
  const startHost = async (job: HostJob) => {
    const child = fork(process.argv[1] as string, ["demo", "host", "--data-dir", dataDir], { stdio: "inherit" });
    hosts.push(child);
    return { child, ...(await ask(child, job, signal)) };
  };
  try {
    row("script", SCRIPT);
    const first = await startHost({ code: SCRIPT });
    row("start", `process ${first.child.pid} runs it, and the service gets: ${first.served.join(", ")}`);
    const approval = first.result.status === "waiting" ? first.result.approvals[0] : undefined;
    if (!approval) return verdict(false, "", `the script did not ask: ${outcomeOf(first.result)}`);
    row("pause", `${approval.tool}(${toJson(approval.input)}) waits for approval`);

    await kill(first.child);
    row("kill", `process ${first.child.pid} is ended by ${first.child.signalCode}`);

    const { decision } = await withKernel({ dataDir, resume: false }, (kernel) =>
      kernel.approvals.decide(approval.id, "allow_once", { by: "demo" }),
    );
    row("approve", `${decision}, recorded in the data folder while no host runs`);

    const second = await startHost({ executionId: approval.executionId });
    row("resume", `process ${second.child.pid} replays the journal, and the service gets: ${second.served.join(", ")}`);
    row("result", outcomeOf(second.result));
    const value = second.result.status === "completed" ? second.result.value : undefined;
    const right = isDeepStrictEqual({ value, served: [...first.served, ...second.served] }, EXPECTED);
    return verdict(right, "the script finished, and no call was repeated", `expected ${toJson(EXPECTED)}`);
  } finally {
    await Promise.all(hosts.map(kill));
    rmSync(dataDir, { recursive: true, force: true });
  }
}

function ask(child: ChildProcess, job: HostJob, signal: AbortSignal): Promise<HostReport> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(signal.reason));
    child.on("message", resolve).on("error", reject);
    child.on("exit", () => reject(new Error("The demo's host process ended before it answered.")));
    child.send(job);
  });
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill("SIGKILL")) await once(child, "exit");
}
