// What a person is told of work that waits for them.
import type { Approval, UnknownCall } from "@postern/kernel";
import { escapeText } from "@postern/protocol";
import type { ConfigFlags } from "../config/load.ts";
import { describeApproval, describeUnknown, howToDecide, howToResolve } from "./approval.ts";

interface Standstill {
  approvals: readonly Approval[];
  unresolved: readonly UnknownCall[];
  parked?: string | undefined;
}

/** A paragraph for each thing that waits, and for the commands that settle it. */
export function whatWaits({ approvals, unresolved }: Standstill, flags: ConfigFlags): string[] {
  return [
    ...approvals.map((approval) => describeApproval(approval)),
    ...(approvals.length > 0 ? [howToDecide(flags, approvals)] : []),
    ...unresolved.flatMap((call) => [describeUnknown(call), howToResolve(flags, call)]),
  ];
}

/** For a command that ends there. `resume` is the command line that goes on. */
export function describeStandstill(
  subject: "script" | "run",
  standstill: Standstill,
  { flags, dataDir, resume }: { flags: ConfigFlags; dataDir: string; resume: string },
): string {
  const { approvals, unresolved, parked } = standstill;
  const paragraphs =
    dataDir === ":memory:"
      ? [
          ...approvals.map((approval) => describeApproval(approval)),
          ...unresolved.map(describeUnknown),
          `The ${subject} needs a person, but ":memory:" keeps nothing to continue.`,
        ]
      : [
          ...whatWaits(standstill, flags),
          ...(parked === undefined ? [] : [`The ${subject} is parked: ${escapeText(parked)}`]),
          `Then continue with:\n  ${resume}`,
        ];
  return paragraphs.join("\n\n");
}
