// A kernel in a process of its own, behind the gateway and the console, and the timing of jobs on it.
import type { ExecRequest, ExecResult } from "@postern/kernel";
import type { Bench } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import type { Contender } from "../harness/contender.ts";
import { alternate } from "../harness/rounds.ts";
import { median } from "../harness/statistics.ts";
import { type Figure, timeRatio } from "../report/figures.ts";
import type { PosternEngine } from "./engine.ts";
import { startModel } from "./model.ts";

export interface Site {
  /** 1 for the usual size. */
  scale: number;
  postern: Contender<"postern">;
  url: string;
  tokens: Record<string, string>;
  /** The workspace's root. */
  folder: string;
  /** Runs scripts until each ends or waits for a person. */
  exec(...requests: ExecRequest[]): Promise<ExecResult[]>;
}

/** Sets a site up, and gives a round. A round gives the time of its part that counts. */
export type Job<Tools> = (site: Site & Tools) => Promise<() => Promise<number>>;

export async function openSite(bench: Bench, cleanUp: AsyncDisposableStack, scale: number): Promise<Site> {
  const [baseUrl, postern, folder] = [await startModel(cleanUp), await bench.start("postern"), bench.newFolder()];
  cleanUp.defer(() => postern.stop());
  const address = await postern.probe(import.meta.url, serve, { baseUrl, folder });
  return { ...address, scale, postern, folder, exec: (...all) => postern.probe(import.meta.url, execAll, all) };
}

/** Each size has a site of its own, so that neither finds the other's runs and approvals. */
export async function timeJobs<Tools>(
  bench: Bench,
  rounds: number,
  jobs: Record<string, Job<Tools>>,
  toolsOf: (site: Site, cleanUp: AsyncDisposableStack) => Promise<Tools>,
): Promise<Figure[]> {
  await using cleanUp = new AsyncDisposableStack();
  const open = async (scale: number): Promise<Site & Tools> => {
    const site = await openSite(bench, cleanUp, scale);
    return { ...site, ...(await toolsOf(site, cleanUp)) };
  };
  const [small, big] = [await open(1), await open(10)];
  const figures: Figure[] = [];
  for (const [name, job] of Object.entries(jobs)) {
    const { large, usual } = await alternate(bench.count(rounds), { large: await job(big), usual: await job(small) });
    figures.push(timeRatio(`ten times ${name}, against one`, median(large), median(usual), 12));
  }
  return figures;
}

export async function serve(
  { kernel }: PosternEngine,
  { baseUrl, folder }: { baseUrl: string; folder: string },
): Promise<Pick<Site, "url" | "tokens">> {
  const { agent }: typeof import("@postern/agent") = await import(built("agent"));
  const { chat }: typeof import("@postern/chat") = await import(built("chat"));
  const { webConsole }: typeof import("@postern/console") = await import(built("console"));
  const { gateway }: typeof import("@postern/gateway") = await import(built("gateway"));
  const { preview }: typeof import("@postern/preview") = await import(built("preview"));
  const { workspace }: typeof import("@postern/workspace") = await import(built("workspace"));
  const server = gateway({ port: 0 });
  const plugins = [workspace({ root: folder }), preview(), agent({ baseUrl, model: "scripted" }), chat()];
  for (const plugin of [...plugins, server, webConsole()]) await kernel.load(plugin);
  return { url: server.url, tokens: { ...server.tokens } };
}

export function execAll({ kernel }: PosternEngine, requests: ExecRequest[]): Promise<ExecResult[]> {
  return Promise.all(requests.map((request) => kernel.exec(request)));
}
