import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type StandIn, startStandIn } from "@postern/agent/testing";
import { messageOf, PosternError } from "@postern/protocol";
import { removeReports, writeReports } from "../reports/files.ts";
import { countsOf, describeEnd, describeResult, problemsOf } from "../reports/summary.ts";
import type { Check, Report, ScenarioResult } from "../reports/types.ts";
import { describeCoverage, scenariosOf, selectScenarios } from "../scenarios/plan.ts";
import { scriptedReply } from "../scenarios/prompts.ts";
import { within } from "../services/deadline.ts";
import type { Driver, Lane, LaneContext, Scenario, Seen, Settings } from "../types.ts";
import { Cleanups } from "./cleanups.ts";
import { createContext } from "./context.ts";
import { Inbox } from "./inbox.ts";
import { Output } from "./output.ts";
import { reasonOf } from "./reason.ts";
import { runScenarios, skipped } from "./scenarios.ts";
import { type RunOptions, settingsFor } from "./settings.ts";

export interface RunResult {
  /** No check failed, every report was written, and no scenario failed unless `allowFailures` is set. */
  ok: boolean;
  report: Report;
  problems: string[];
  /** The files that were written. */
  artifacts: string[];
}

/** Throws for a bad lane or bad options, before it starts anything. Whatever goes wrong later is in the result. */
export async function runLane(lane: Lane, options: RunOptions = {}): Promise<RunResult> {
  const started = new Date();
  const { coverage } = scenariosOf(lane);
  const settings = settingsFor(lane, options, started);
  const selected = selectScenarios(lane, options.scenarios, options.profile);
  makeFolder(settings.outputDir);
  removeReports(settings.outputDir);
  const output = new Output(join(settings.outputDir, "output.log"), options.onOutput);
  output.conceal(process.env.OPENAI_API_KEY ?? "");
  output.say(`Lane ${lane.name}, with the ${settings.providerMode} model ${settings.model}`);

  const { checks, scenarios } = await exercise(lane, selected, settings, output, options.signal);
  const covers = coverage.missing.length === 0 ? "pass" : "skip";
  checks.push({ title: "Standard coverage", status: covers, details: describeCoverage(coverage) });
  checks.push(verdict("Output log", output.failure));
  const finished = new Date();
  const report = output.redacted<Report>({
    lane: lane.name,
    startedAt: started.toISOString(),
    finishedAt: finished.toISOString(),
    durationMs: finished.getTime() - started.getTime(),
    settings,
    counts: { scenarios: countsOf(scenarios), checks: countsOf(checks) },
    coverage,
    checks,
    scenarios,
    timeline: output.timeline,
    notes: output.notes,
  });

  const { written, failures } = writeReports(report, settings.outputDir);
  const knownFailure = output.failure;
  const result: RunResult = {
    ok:
      failures.length === 0 &&
      report.counts.checks.fail === 0 &&
      (report.counts.scenarios.fail === 0 || settings.allowFailures),
    report,
    problems: [...problemsOf(report), ...failures],
    artifacts: knownFailure === undefined ? [...written, output.file] : written,
  };
  output.say(describeEnd(result));
  output.close();
  if (output.failure === undefined || output.failure === knownFailure) return result;
  output.say(output.failure);
  return { ...result, ok: false, problems: [...result.problems, output.failure] };
}

/** Starts the lane, runs the scenarios, and stops all that was started. */
async function exercise(
  lane: Lane,
  selected: readonly Scenario[],
  settings: Settings,
  output: Output,
  interrupt: AbortSignal | undefined,
): Promise<{ checks: Check[]; scenarios: ScenarioResult[] }> {
  const running = new AbortController();
  const onInterrupt = (): void => running.abort(interruption(interrupt));
  interrupt?.addEventListener("abort", onInterrupt);
  if (interrupt?.aborted) onInterrupt();
  const { signal } = running;
  const cleanups = new Cleanups((text) => output.mark(text));
  const inbox = new Inbox();
  const observe = (seen: Seen): void => {
    output.trace(`[seen] ${JSON.stringify(output.redacted(seen))}`);
    inbox.deliver(seen);
  };

  const model = settings.providerMode === "scripted" ? await startStandIn({ respond: scriptedReply }) : undefined;
  if (model) cleanups.add("the scripted model", model.close);
  if (model) output.notes.push("The model was scripted. This run proves the transport, and nothing about a model.");
  const provider = model ? { baseUrl: model.connection.baseUrl, apiKey: model.connection.apiKey } : {};
  const credentials: Record<string, string> = {};
  const { qa, gateways } = createContext({ settings, provider, credentials, signal, observe }, output, cleanups);

  const checks: Check[] = [];
  let scenarios = selected.map((scenario) => skipped(scenario, "The lane did not start."));
  let startError: unknown;
  output.mark("starting the lane");
  const driver = await within(lane.startTimeoutMs ?? 120_000, signal, () => start(lane, qa, credentials)).catch(
    (error: unknown) => {
      startError = error;
      checks.push(verdict("Lane start", reasonOf(error)));
    },
  );
  if (driver) {
    checks.push(verdict("Lane start", undefined));
    scenarios = await runScenarios(selected, {
      driver,
      settings,
      modelRequests: model?.requests,
      quietMs: lane.quietMs ?? 250,
      alwaysOn: scenariosOf(lane).alwaysOn,
      gateways,
      inbox,
      signal,
      onStart: ({ id }) => output.mark(`${id} started`),
      onResult(result) {
        output.mark(`${result.id}: ${result.status}`);
        output.say(describeResult(result));
      },
    });
    checks.push(verdict("Stray messages", inbox.describeStrays()));
  }
  interrupt?.removeEventListener("abort", onInterrupt);
  running.abort(new Error("The run is over."));
  checks.push(modelCheck(model), verdict("Clean-up", (await cleanups.run(startError)).join("\n") || undefined));
  if (driver && interrupt?.aborted) checks.push(verdict("Completion", interruption(interrupt).message));
  return { checks, scenarios };
}

async function start(lane: Lane, qa: LaneContext, credentials: Record<string, string>): Promise<Driver> {
  const { credentialSource = "", credentialRole } = qa.settings;
  Object.assign(credentials, await lane.credentials?.sources[credentialSource]?.(credentialRole, qa));
  for (const [name, secret] of Object.entries(credentials)) {
    if (typeof secret !== "string") throw new Error(`The credential source "${credentialSource}" has no ${name}.`);
    qa.conceal(secret);
  }
  const driver = await lane.start(qa);
  if (typeof driver?.send === "function") return driver;
  throw new Error("The lane's start() must give a driver: an object with send().");
}

function interruption(signal: AbortSignal | undefined): Error {
  return signal?.reason instanceof Error ? signal.reason : new Error("The run was interrupted.");
}

function modelCheck(model: StandIn | undefined): Check {
  const title = "Model requests";
  if (!model) return { title, status: "skip", details: "A live model's requests cannot be seen." };
  if (model.rejections.length > 0) return verdict(title, [...new Set(model.rejections)].join("\n"));
  if (model.requests.length === 0) return { title, status: "skip", details: "The scripted model was not asked." };
  const byName = [...Map.groupBy(model.requests, (request) => request.model)];
  return { title, status: "pass", details: byName.map(([name, all]) => `${all.length} to ${name}`).join(", ") };
}

function verdict(title: string, problem: string | undefined): Check {
  return problem === undefined ? { title, status: "pass" } : { title, status: "fail", details: problem };
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw new PosternError("invalid_input", `Cannot make the output folder ${folder}: ${messageOf(cause)}`, { cause });
  }
}
