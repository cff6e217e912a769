import type { Approval, Decision, Resolution } from "@postern/kernel";
import { escapeLine, messageOf, parseLines, toJson } from "@postern/protocol";
import { type AdminFlags, ownerOf, withAdmin } from "../admin.ts";
import { EXIT, UsageError } from "../exit.ts";
import { osUser } from "../os-user.ts";
import {
  describeApproval,
  describeDecision,
  describeUnknown,
  howToDecide,
  howToResolve,
} from "../terminal/approval.ts";
import { commandLine } from "../terminal/command-line.ts";
import { note, print } from "../terminal/print.ts";

interface DecideFlags extends AdminFlags {
  all?: boolean;
  forever?: boolean;
  strike?: string;
  reason?: string;
}

export function list(flags: AdminFlags): Promise<number> {
  return withAdmin(flags, async (admin) => {
    const filter = { ...ownerOf(flags), runId: flags.run };
    const approvals = await admin.approvals.pending(filter);
    const unresolved = await admin.approvals.unresolved(filter);
    if (flags.json) {
      print(toJson({ approvals, unresolved }));
      return EXIT.ok;
    }
    const parts = [
      ...approvals.flatMap((approval) => [describeApproval(approval), howToDecide(flags, [approval])]),
      ...unresolved.flatMap((call) => [describeUnknown(call), howToResolve(flags, call)]),
    ];
    print(parts.join("\n\n") || "Nothing is waiting for a person.");
    return EXIT.ok;
  });
}

export function allow(flags: DecideFlags, ids: string[]): Promise<number> {
  return decide(flags, ids, flags.forever ? "allow_forever" : "allow_once");
}

export function deny(flags: DecideFlags, ids: string[]): Promise<number> {
  return decide(flags, ids, "deny");
}

function decide(flags: DecideFlags, named: string[], decision: Decision): Promise<number> {
  if (Boolean(flags.all) === named.length > 0) throw new UsageError("Give either approval ids or --all.");
  if (flags.run !== undefined && !flags.all) throw new UsageError("--run goes with --all.");
  return withAdmin(flags, async (admin) => {
    const open = await admin.approvals.pending({ ...ownerOf(flags), runId: flags.run });
    const ids = new Set(flags.all ? open.map(({ id }) => id) : named);
    const strike = flags.strike === undefined ? undefined : linesToStrike(flags.strike, open, [...ids]);
    const options = { ...ownerOf(flags), by: osUser(), reason: flags.reason, strike };
    const results = await admin.approvals.decideMany([...ids], decision, options);
    if (flags.json) print(toJson(results));
    else {
      print(results.map(describeDecision).join("\n") || "No approval is open.");
      printHowToContinue(
        flags,
        open.filter(({ id }) => ids.has(id)),
      );
    }
    return results.every((result) => result.decision === decision) ? EXIT.ok : EXIT.failed;
  });
}

function linesToStrike(text: string, open: readonly Approval[], ids: readonly string[]): number[] {
  const plan = ids.length === 1 ? open.find(({ id }) => id === ids[0])?.plan : undefined;
  if (plan === undefined) throw new UsageError("--strike goes with one open approval that has a plan.");
  const lines = parseLines(text, plan.length);
  if (lines === undefined) throw new UsageError(`--strike takes lines from 1 to ${plan.length}, such as 2,5-7.`);
  return lines;
}

export function resolve(
  flags: AdminFlags & { attempt?: number; value?: string; message?: string },
  callId: string,
  outcome: Resolution["outcome"],
): Promise<number> {
  const resolution: Resolution = { outcome, attempt: flags.attempt, by: osUser() };
  if (flags.value !== undefined) {
    if (outcome !== "done") throw new UsageError("--value goes with done.");
    try {
      resolution.value = JSON.parse(flags.value);
    } catch (cause) {
      throw new UsageError(`--value must be JSON, such as '{"id":7}' or '"text"'. ${messageOf(cause)}`, { cause });
    }
  }
  if (flags.message !== undefined) {
    if (outcome !== "failed") throw new UsageError("--message goes with failed.");
    resolution.message = flags.message;
  }
  return withAdmin(flags, async (admin) => {
    const calls = (await admin.approvals.unresolved(ownerOf(flags))).filter((call) => call.callId === callId);
    await admin.approvals.resolve(callId, resolution, ownerOf(flags));
    if (outcome === "retry")
      note("warning: If the kernel that began this write is only paused or cut off, it may still send it as well.");
    if (flags.json) print(toJson({ callId, executionId: calls[0]?.executionId, ...resolution }));
    else {
      print(`${escapeLine(callId)}: recorded as ${outcome}.`);
      printHowToContinue(flags, calls);
    }
    return EXIT.ok;
  });
}

function printHowToContinue(flags: AdminFlags, calls: readonly { executionId: string }[]): void {
  if (calls.length === 0 || flags.nats !== undefined) return;
  print(
    "A host that is running on this data folder carries on by itself. Otherwise start it again, or for a script of `run`:",
  );
  for (const id of new Set(calls.map(({ executionId }) => executionId))) {
    print(`  ${commandLine(flags, "run", "--resume", id)}`);
  }
}
