// For tests: a kernel with one write, and a scripted model on loopback.
import { type StandIn, type StandInOptions, startStandIn } from "@postern/agent/testing";
import type { Kernel, Plugin } from "@postern/kernel";
import { testKernel } from "@postern/kernel/testing";
import { onTestFinished } from "vitest";

export const PAY = { name: "code_mode_exec", arguments: { code: `return tools.pay({ to: "cy" })` } };

export async function openBank(): Promise<{ kernel: Kernel; paid: unknown[] }> {
  const paid: unknown[] = [];
  const bank: Plugin = {
    id: "bank",
    setup: (ctx) =>
      ctx.tool({ name: "pay", description: "Pay someone.", input: { type: "object" }, execute: (to) => paid.push(to) }),
  };
  const kernel = await testKernel(bank, { policy: {} });
  onTestFinished(() => kernel.close());
  return { kernel, paid };
}

export async function openModel(respond: StandInOptions["respond"] = payer): Promise<StandIn> {
  const model = await startStandIn({ respond });
  onTestFinished(() => model.close());
  return model;
}

/** Pays when a user speaks, or waits if it has been told to; and says each output back. */
const payer: StandInOptions["respond"] = ({ messages }) => {
  const last = messages.at(-1);
  if (last?.role === "tool") return last.text;
  const { executionId } = JSON.parse(messages.findLast(({ role }) => role === "tool")?.text ?? "{}");
  return { calls: [{ id: "call_0", ...(executionId ? { name: "code_mode_wait", arguments: { executionId } } : PAY) }] };
};
