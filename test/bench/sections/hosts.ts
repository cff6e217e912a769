// What only a host that embeds the kernel can call.
import { deepEqual, equal } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Kernel } from "@postern/kernel";
import { CONFIG } from "../doors/door.ts";
import { openKernel } from "../doors/library.ts";
import type { Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { growthOf } from "../harness/growth.ts";
import type { Figure } from "../report/figures.ts";
import { oneCall, type Script } from "../workloads/scripts.ts";

type Jobs = Record<string, (scale: number) => Promise<void>>;

const scriptsOf = (scale: number): Script[] => Array.from({ length: 10 * scale }, () => oneCall());

export const hosts: Section = {
  name: "hosts",
  async run(bench) {
    await using cleanUp = new AsyncDisposableStack();
    const kernel = await openKernel({ config: CONFIG, dataDir: bench.newFolder() });
    cleanUp.defer(kernel.close);
    const jobs = { ...(await adapterJobs(kernel)), ...(await agentJobs(kernel, cleanUp)) };
    const figures: Figure[] = [];
    for (const [label, job] of Object.entries(jobs)) figures.push(await growthOf(bench, label, job));
    return { figures };
  },
};

async function adapterJobs(kernel: Kernel): Promise<Jobs> {
  const { codeMode }: typeof import("../../../plugins/adapters/src/openai.ts") = await import(built("openai"));
  const { codeModeTools }: typeof import("../../../plugins/adapters/src/ai-sdk.ts") = await import(built("ai-sdk"));
  return {
    async "the `openai` adapter: a reply of 10 scripts"(scale) {
      const scripts = scriptsOf(scale);
      const calls = scripts.map(({ code }, index) => ({
        id: `call_${index}`,
        function: { name: "code_mode_exec", arguments: JSON.stringify({ code }) },
      }));
      const { chat } = codeMode(kernel);
      const completion = { id: randomUUID(), created: 0, choices: [{ message: { tool_calls: calls } }] };
      const answers = await chat.answer(completion as Parameters<typeof chat.answer>[0]);
      deepEqual(
        answers.map(({ content }) => JSON.parse(`${content}`).value),
        scripts.map(({ expected }) => expected),
      );
    },

    async "the AI SDK's tools: 10 scripts in turn"(scale) {
      const { execute } = (await codeModeTools(kernel, { turn: randomUUID() })).code_mode_exec;
      for (const [index, { code, expected }] of scriptsOf(scale).entries()) {
        const result = await execute?.({ code }, { toolCallId: `call_${index}`, messages: [], context: {} });
        deepEqual(result, { status: "completed", value: expected });
      }
    },
  };
}

async function agentJobs(kernel: Kernel, cleanUp: AsyncDisposableStack): Promise<Jobs> {
  const { agent }: typeof import("@postern/agent") = await import(built("agent"));
  const { startStandIn }: typeof import("../../../plugins/agent/src/testing/index.ts") = await import(
    built("agent-testing")
  );
  // A prompt that is a number asks for so many calls, in the way that the model's name says.
  const model = await startStandIn({
    respond({ model, messages }) {
      const inputs = Array.from({ length: Number(messages.at(-1)?.text) || 0 }, (_, id) => ({ id }));
      const actions = inputs.map((args) => ({ tool: "getItem", args }));
      if (model === "action") return JSON.stringify({ kind: "action_directive", actions });
      return inputs.length > 0 ? { calls: inputs.map((input) => ({ name: "getItem", arguments: input })) } : "Done.";
    },
  });
  cleanUp.defer(model.close);
  const bot = agent({ ...model.connection, api: "responses", mode: "regular" });
  await kernel.load(bot);

  async function ask(calls: number, settings: Partial<Parameters<typeof bot.run>[0]>): Promise<void> {
    const { response, toolCalls } = await bot.run({ sessionId: randomUUID(), ...settings, prompt: `${calls}` });
    equal(`${response} ${toolCalls}`, `Done. ${calls}`);
  }
  return {
    "the agent in `regular` mode: a turn of 20 calls": (scale) => ask(20 * scale, {}),

    "the agent's `directive`: 20 actions": (scale) =>
      ask(20 * scale, { strategy: "directive", models: { action: "action", thinker: "thinker" } }),

    async "the agent: 20 prompts at once in one session"(scale) {
      const sessionId = randomUUID();
      await Promise.all(Array.from({ length: 20 * scale }, () => ask(0, { sessionId })));
    },
  };
}
