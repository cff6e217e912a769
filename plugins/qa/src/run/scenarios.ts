import { messageOf } from "@postern/protocol";
import type { Gateway } from "../lanes/serve.ts";
import type { Check, ScenarioResult } from "../reports/types.ts";
import { Chat } from "../scenarios/chat.ts";
import { within } from "../services/deadline.ts";
import type { Scenario, ScenarioContext } from "../types.ts";
import type { Inbox } from "./inbox.ts";
import { reasonOf } from "./reason.ts";

interface Stage extends Pick<ScenarioContext, "driver" | "settings" | "modelRequests"> {
  quietMs: number;
  /** These run before the rest, even with `fast`. */
  alwaysOn: readonly Scenario[];
  /** Those that the kit started. */
  gateways: readonly Gateway[];
  inbox: Inbox;
  signal: AbortSignal;
  onStart(scenario: Scenario): void;
  onResult(result: ScenarioResult): void;
}

/** Gives a result for each scenario, in their order. One that the run did not get to is skipped, with the reason. */
export async function runScenarios(scenarios: readonly Scenario[], stage: Stage): Promise<ScenarioResult[]> {
  const stop = new AbortController();
  const signal = AbortSignal.any([stage.signal, stop.signal]);
  const results = new Map<Scenario, ScenarioResult>();
  const { fast, failFast } = stage.settings;
  const rest = scenarios.filter((scenario) => !stage.alwaysOn.includes(scenario));

  async function take(scenario: Scenario): Promise<void> {
    const result = await runScenario(scenario, { ...stage, signal });
    results.set(scenario, result);
    stage.onResult(result);
    if (failFast && result.status === "fail") stop.abort(new Error(`Stopped, because ${scenario.id} failed.`));
  }
  const together = ({ exclusive }: Scenario): boolean => fast && !exclusive;
  for (const round of [stage.alwaysOn, rest]) {
    await Promise.all(round.filter(together).map(take));
    for (const scenario of round) if (!together(scenario)) await take(scenario);
  }
  return scenarios.flatMap((scenario) => results.get(scenario) ?? []);
}

export function skipped({ id, title, standardId }: Scenario, details: string): ScenarioResult {
  return { id, title, standardId, status: "skip", details, durationMs: 0, steps: [] };
}

async function instanceOf({ driver, gateways }: Stage): Promise<string> {
  if (driver.instance) return String(await driver.instance());
  if (gateways.length > 0) return gateways.map(({ pid }) => `process ${pid}`).join(", ");
  throw new Error("The kit did not start the gateway, so it cannot see a restart. Give the driver an instance().");
}

async function runScenario(scenario: Scenario, stage: Stage): Promise<ScenarioResult> {
  const { driver, settings, modelRequests } = stage;
  if (stage.signal.aborted) return skipped(scenario, messageOf(stage.signal.reason));
  stage.onStart(scenario);
  const startedAt = performance.now();
  const steps: Partial<Check>[] = [];
  const chats: Chat[] = [];

  const context = (signal: AbortSignal): ScenarioContext => ({
    driver,
    settings,
    modelRequests,
    signal,
    instance: () => instanceOf(stage),
    chat(kind) {
      const chat = new Chat(kind, driver, signal, stage.quietMs);
      stage.inbox.add(chat);
      chats.push(chat);
      return chat;
    },
    async step(title, work) {
      signal.throwIfAborted();
      const step: Partial<Check> = { title };
      steps.push(step);
      try {
        const details = await work();
        Object.assign(step, { status: "pass" }, typeof details === "string" && { details });
      } catch (error) {
        if (!signal.aborted) Object.assign(step, { status: "fail", details: reasonOf(error) });
        throw error;
      }
    },
    skipStep: (title, details) => void steps.push({ title, status: "skip", details }),
  });

  let outcome: Pick<Check, "status" | "details"> = { status: "pass" };
  try {
    await within(scenario.timeoutMs, stage.signal, (signal) => scenario.run(context(signal)));
    for (const chat of chats) chat.assertNoError();
    const unpassed = steps.find(({ status }) => status === "fail" || status === undefined);
    if (unpassed) throw new Error(unpassed.details ?? `The step "${unpassed.title}" was not awaited.`);
  } catch (error) {
    const stopped = stage.signal.aborted && error === stage.signal.reason;
    outcome = { status: stopped ? "skip" : "fail", details: reasonOf(error) };
  }
  return {
    ...skipped(scenario, ""),
    details: undefined,
    ...outcome,
    durationMs: Math.round(performance.now() - startedAt),
    // A step that was cut short shares the scenario's fate.
    steps: steps.map((step) => (step.status ? { ...step } : { ...step, ...outcome }) as Check),
  };
}
