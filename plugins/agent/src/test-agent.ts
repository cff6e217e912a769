// For tests: a real kernel with the agent, and a stand-in model.
import { createKernel, type Kernel, type KernelOptions, type Plugin, type ToolDefinition } from "@postern/kernel";
import { expect, onTestFinished } from "vitest";
import { type AgentOptions, type AgentPlugin, agent } from "./index.ts";
import { inOrder, type StandIn, type StandInOptions, type StandInTurn, startStandIn } from "./testing/index.ts";

export type Script = (StandInTurn | string)[] | StandInOptions["respond"];

/** The test fails if the stand-in has refused any request. */
export async function standIn(script: Script, options: Partial<StandInOptions> = {}): Promise<StandIn> {
  const model = await startStandIn({ respond: Array.isArray(script) ? inOrder(...script) : script, ...options });
  onTestFinished(async () => {
    await model.close();
    expect(model.rejections).toEqual([]);
  });
  return model;
}

/** `read` gives its input back, `broken` throws, and the write `pay` notes whom it paid. */
function bank(paid: string[], more: Record<string, Partial<ToolDefinition>> = {}): Plugin {
  const tools: typeof more = {
    read: {},
    broken: { execute: () => Promise.reject(new Error("quota reached")) },
    pay: { effect: "write", execute: (input) => ({ receipt: paid.push((input as { to: string }).to) }) },
    ...more,
  };
  return {
    id: "bank",
    setup(ctx) {
      for (const [name, tool] of Object.entries(tools)) {
        const description = `The ${name} tool.`;
        ctx.tool({ name, description, input: { type: "object" }, effect: "read", execute: (input) => input, ...tool });
      }
    },
  };
}

export interface Setup extends AgentOptions {
  kernel?: KernelOptions;
  moreTools?: Record<string, Partial<ToolDefinition>>;
}

/** The mode is `regular` unless it is given, so that most tests start no script. */
export async function openAgent(
  script: Script | StandIn,
  { kernel: { plugins = [], ...kernelOptions } = {}, moreTools, ...options }: Setup = {},
): Promise<{ bot: AgentPlugin; kernel: Kernel; model: StandIn; paid: string[] }> {
  const model = "connection" in script ? script : await standIn(script);
  const paid: string[] = [];
  const bot = agent({ ...model.connection, mode: "regular", retryDelayMs: 1, ...options });
  const kernel = await createKernel({
    dataDir: ":memory:",
    plugins: [bank(paid, moreTools), ...plugins, bot],
    ...kernelOptions,
  });
  onTestFinished(() => kernel.close());
  return { bot, kernel, model, paid };
}

export function call(name: string, args: object | string = {}, id?: string): StandInTurn {
  return { calls: [{ name, arguments: args, id }] };
}

/** The texts of the tool outputs in the latest request. */
export function outputsSeen({ requests }: StandIn): string[] {
  return (requests.at(-1)?.messages ?? []).flatMap((message) => (message.role === "tool" ? message.text : []));
}

/** Resolves when the run is in that state, or has been. It does not help the run along. */
export async function reaches(kernel: Kernel, runId: string, state: string): Promise<void> {
  for await (const event of kernel.events.follow({ runId })) {
    if (event.type === "run_state_changed" && event.payload.to === state) return;
  }
  throw new Error(`The kernel closed before the run was ${state}.`);
}
