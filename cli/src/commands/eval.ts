import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type EvaluateOptions, evaluate, fictionsSuite, largeSuite, type Suite, type TaskResult } from "@postern/eval";
import { escapeLine, toJson } from "@postern/protocol";
import { importUserModule } from "../config/modules.ts";
import { EXIT, UsageError } from "../exit.ts";
import { catchInterrupts } from "../interrupt.ts";
import { note, print } from "../terminal/print.ts";
import { describeReport } from "./eval-report.ts";

interface EvalFlags extends Pick<EvaluateOptions, "model" | "api" | "maxSteps" | "sameTools"> {
  suite: string;
  modes?: string;
  tasks?: string;
  json?: boolean;
}

export async function runEvaluation(flags: EvalFlags): Promise<number> {
  const { model, api, maxSteps, sameTools, modes, tasks } = flags;
  const suite = await loadSuite(flags.suite);
  const signal = catchInterrupts();
  const report = await evaluate(suite, {
    model,
    api,
    maxSteps,
    sameTools,
    modes: listOf(modes) as EvaluateOptions["modes"],
    tasks: tasksOf(tasks),
    signal,
    onResult: process.stderr.isTTY ? showProgress : undefined,
  });
  print(flags.json ? toJson(report) : describeReport(report));
  if (signal.aborted) return signal.reason;
  return report.ok ? EXIT.ok : EXIT.failed;
}

function listOf(text: string | undefined): string[] | undefined {
  return text?.split(/[,\s]+/).filter(Boolean);
}

function tasksOf(text: string | undefined): EvaluateOptions["tasks"] {
  if (text === undefined) return undefined;
  if (/^0*[1-9]\d*$/.test(text)) return Number(text);
  if (/^(-?\d+|[,\s]*)$/.test(text)) throw new UsageError("--tasks takes a whole number from 1, or the ids of tasks.");
  return listOf(text);
}

function showProgress({ task, mode, ok }: TaskResult): void {
  note(`${escapeLine(task)} in ${mode}: ${ok ? "ok" : "failed"}`);
}

async function loadSuite(name: string): Promise<Suite> {
  if (name === "fictions") return fictionsSuite();
  if (name === "large") return largeSuite();
  const file = resolve(name);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new UsageError(`There is no suite "${name}". Give fictions, large, or the path of a module.`);
  }
  const module = await importUserModule(file, file);
  if ("default" in module) return module.default as Suite;
  throw new UsageError(`${file} has no default export. End it with: export default defineSuite({ ... });`);
}
