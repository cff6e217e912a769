import { isDeepStrictEqual } from "node:util";
import { type FictionsTask, fictions, fictionsTasks } from "@postern/fictions";
import type { Kernel } from "@postern/kernel";
import { toJson } from "@postern/protocol";
import { EXIT } from "../exit.ts";
import { catchInterrupts } from "../interrupt.ts";
import { IN_MEMORY, withKernel } from "../kernels.ts";
import { commandLine } from "../terminal/command-line.ts";
import { print } from "../terminal/print.ts";
import { showPreview, showRepair } from "./cancellations.ts";
import { showRestart } from "./restart.ts";
import { heading, outcomeOf, row, verdict } from "./steps.ts";

export async function demo(): Promise<number> {
  const signal = catchInterrupts();
  print("Postern runs one script that calls many tools. Here the tools are those of Fictions, a small book-production");
  print(
    "service, and its pre-orders. The scripts are fixed examples, and no model is called. They do run, in the sandbox.",
  );

  const passed: boolean[] = [];
  try {
    heading("1. Forty cancellations, one approval");
    passed.push(await showPreview(signal));
    heading("2. A typo is caught before the first write, and a failed script is repaired");
    passed.push(await showRepair(signal));
    const policy = { allow: ["fictions_*"] };
    await withKernel({ ...IN_MEMORY, plugins: [fictions()], policy }, async (kernel) => {
      for (const task of fictionsTasks) {
        heading(`${passed.length + 1}. ${task.id}`);
        passed.push(await showTask(kernel, task, signal));
      }
    });
    heading(`${passed.length + 1}. A write waits for approval, and outlives its process`);
    passed.push(await showRestart(signal));
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  if (signal.aborted) return signal.reason;

  print(`\n${passed.filter(Boolean).length} of ${passed.length} checks passed.`);
  print(`Start a project of your own with: ${commandLine({}, "init")}`);
  return passed.every(Boolean) ? EXIT.ok : EXIT.failed;
}

async function showTask(kernel: Kernel, task: FictionsTask, signal: AbortSignal): Promise<boolean> {
  row("task", task.prompt.split(/(?<=\.) /)[0] ?? "");
  row("script", task.script);
  const result = await kernel.exec({ code: task.script, signal });
  signal.throwIfAborted();
  const events = await kernel.events.list({ runId: result.runId, channel: "tool" });
  const calls = events.flatMap(({ type, payload }) =>
    type === "tool_call_started" ? [`${payload.tool}(${toJson(payload.input)})`] : [],
  );
  row("calls", calls.join("\n"));
  row("result", outcomeOf(result));
  const right = result.status === "completed" && isDeepStrictEqual(result.value, task.expected);
  return verdict(right, "the result is the expected one", `expected ${toJson(task.expected)}`);
}
