import { check } from "@postern/check";
import type { Approval, Kernel, Plan } from "@postern/kernel";
import { preview } from "@postern/preview";
import { describePlan } from "@postern/protocol";
import { repair } from "@postern/repair";
import { IN_MEMORY, withKernel } from "../kernels.ts";
import { preorders } from "./preorders.ts";
import { outcomeOf, row, verdict } from "./steps.ts";

const script = (beforeEach = "", total = "total"): string => `const orders = await Preorders.list({ titleId: "NM-12" });
for (const order of orders) {${beforeEach}
  await Preorders.cancel({ id: order.id });
}
return { cancelled: orders.length, refund: orders.reduce((sum, order) => sum + order.${total}, 0) };`;

function withPreorders(
  allow: string[],
  use: (kernel: Kernel, cancelled: string[]) => Promise<boolean>,
): Promise<boolean> {
  const { plugin, cancelled } = preorders();
  const plugins = [plugin, preview(), repair(), check()];
  return withKernel({ ...IN_MEMORY, plugins, policy: { allow } }, (kernel) => use(kernel, cancelled));
}

const eachOnce = (cancelled: string[]): boolean => cancelled.length === 40 && new Set(cancelled).size === 40;

export function showPreview(signal: AbortSignal): Promise<boolean> {
  return withPreorders([], async (kernel, cancelled) => {
    const before: number[] = [];
    const onApproval = (approval: Approval) => {
      const lines = describePlan(approval as Plan).split("\n");
      row("preview", [approval.summary, ...lines.slice(0, 2), " …", ...lines.slice(-1)].join("\n"));
      row("approve", `once, when the service has had ${cancelled.length} cancellations`);
      before.push(cancelled.length);
      return "allow_once" as const;
    };
    row("script", script());
    row("result", outcomeOf(await kernel.exec({ code: script(), preview: true, onApproval, signal })));
    const counts = `${cancelled.length} cancellations, ${before.length} approval`;
    return verdict(eachOnce(cancelled) && `${before}` === "0", counts, counts);
  });
}

export function showRepair(signal: AbortSignal): Promise<boolean> {
  return withPreorders(["cancel"], async (kernel, cancelled) => {
    const misspelt = await kernel.exec({ code: script("", "totl"), signal });
    const caught = misspelt.status === "failed" && cancelled.length === 0;
    row(
      "typo",
      `order.totl on the last line, and the service has had ${cancelled.length} cancellations\n${outcomeOf(misspelt)}`,
    );
    const failed = await kernel.exec({
      code: script('\n  if (order.id === "P-150") throw new Error("A bug.");'),
      signal,
    });
    const madeBefore = cancelled.length;
    row("fail", `a second script dies after ${madeBefore} cancellations\n${outcomeOf(failed)}`);
    row("repair", outcomeOf(await kernel.exec({ code: script(), repairs: failed.executionId, signal })));
    const counts = `${cancelled.length} cancellations of ${new Set(cancelled).size} orders`;
    return verdict(caught && madeBefore === 20 && eachOnce(cancelled), counts, counts);
  });
}
