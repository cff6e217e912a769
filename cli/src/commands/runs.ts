import type { ErrorInfo } from "@postern/kernel";
import { escapeLine, RunState, toJson } from "@postern/protocol";
import { type Admin, type AdminFlags, ifForbidden, isUnknownExecution, ownerOf, withAdmin } from "../admin.ts";
import { EXIT, UsageError } from "../exit.ts";
import { commandLine } from "../terminal/command-line.ts";
import { indent, shorten, table } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";
import { describeEffects } from "../terminal/result.ts";
import { whatWaits } from "../terminal/standstill.ts";
import { storedEvents } from "./events.ts";

interface RunsFlags extends AdminFlags {
  state?: RunState;
  limit: number;
}

interface Execution {
  executionId: string;
  status: "unfinished" | "completed" | "failed";
  error?: ErrorInfo;
}

export function listOrShow(flags: RunsFlags, runId: string | undefined): Promise<number> {
  if (flags.state !== undefined && !RunState.enum.includes(flags.state)) {
    throw new UsageError(`There is no state "${flags.state}". The states are ${RunState.enum.join(", ")}.`);
  }
  return withAdmin(flags, async (admin) => {
    await (runId === undefined ? list(admin, flags) : show(admin, flags, runId));
    return EXIT.ok;
  });
}

async function list(admin: Admin, flags: RunsFlags): Promise<void> {
  const runs = await admin.runs.list({ ...ownerOf(flags), state: flags.state, limit: flags.limit });
  const rows = runs.map((run) => [run.id, run.state, run.updatedAt, run.sessionId, shorten(run.goal, 60)]);
  if (flags.json) print(toJson(runs));
  else if (runs.length === 0) print("There are no runs.");
  else print(table([["RUN", "STATE", "UPDATED", "SESSION", "GOAL"], ...rows]));
}

async function show(admin: Admin, flags: RunsFlags, runId: string): Promise<void> {
  const run = await admin.runs.get(runId);
  if (!run) throw new UsageError(`There is no run "${runId}". List them with: ${commandLine(flags, "runs")}`);
  const executions = await executionsOf(admin, runId);
  const approvals = await admin.approvals.pending({ runId }).catch(ifForbidden([]));
  const unresolved = await admin.approvals.unresolved({ runId }).catch(ifForbidden([]));
  if (flags.json) return print(toJson({ ...run, executions, approvals, unresolved }));

  const fields = [
    ["state", run.reason ? `${run.state} (${run.reason})` : run.state],
    ["goal", run.goal],
    ["mode", run.mode],
    ["principal", run.principal],
    ["session", run.sessionId],
    ["steps", `${run.stepIndex} of ${run.maxSteps}`],
    ["failures", `${run.failureCount} of ${run.maxFailures}`],
    ["created", run.createdAt],
    ["updated", run.updatedAt],
  ];
  const rows = executions.map(({ executionId, status, error }) => [
    executionId,
    status,
    error ? `${error.code}: ${error.message}` : "",
  ]);
  const parts = [`Run ${escapeLine(run.id)}\n${indent(table(fields))}`];
  if (rows.length > 0) parts.push(`Executions\n${indent(table(rows))}`);
  parts.push(...whatWaits({ approvals, unresolved }, flags));
  print(parts.join("\n\n"));
}

async function executionsOf(admin: Admin, runId: string): Promise<Execution[]> {
  const executions = new Map<string, Execution>();
  for await (const { type, payload } of storedEvents(admin, { runId, channel: "automation" })) {
    if (type === "execution_finished") executions.set(payload.executionId, payload);
    if (type === "execution_started") {
      executions.set(payload.executionId, { executionId: payload.executionId, status: "unfinished" });
    }
  }
  return [...executions.values()];
}

export function cancel(flags: AdminFlags, executionId: string): Promise<number> {
  const cancelWith = async (admin: Admin): Promise<number> => {
    const result = await admin.cancel({ ...ownerOf(flags), executionId });
    const code = result.status === "failed" ? result.error.code : undefined;
    if (await isUnknownExecution(admin, result)) {
      const where = commandLine(flags, "runs");
      throw new UsageError(`There is no execution "${executionId}". A run's executions are shown by: ${where} <runId>`);
    }
    const tooLate = result.status !== "waiting" && code !== "cancelled";
    if (flags.json) print(toJson(result));
    else {
      const outcome = result.status === "waiting" ? "asked to stop" : "cancelled";
      print(`${escapeLine(executionId)}: ${tooLate ? `too late. It had already ${result.status}` : outcome}.`);
      if (result.status === "failed" && result.effects.length > 0) print(describeEffects(result.effects));
    }
    return tooLate ? EXIT.failed : EXIT.ok;
  };
  return withAdmin(flags, cancelWith, { role: "caller" });
}
