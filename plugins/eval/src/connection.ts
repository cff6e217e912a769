import type { AgentOptions, Mode } from "@postern/agent";
import { startStandIn } from "@postern/agent/testing";
import { scriptedModel } from "./scripted/model.ts";
import { refuse, type Task } from "./suite.ts";

export const SCRIPTED = "scripted";

type Address = Pick<AgentOptions, "model" | "apiKey" | "baseUrl">;

/** The scripted model is chosen by name, or when nothing at all points to a real one. */
export function chooseModel({ model, apiKey, baseUrl }: Address, env: NodeJS.ProcessEnv = process.env): string {
  if (model !== undefined) return model;
  if (!(apiKey || baseUrl || env.OPENAI_API_KEY || env.OPENAI_BASE_URL)) return SCRIPTED;
  return env.OPENAI_MODEL || refuse('A key or a base URL is set, but no model. Name one, or "scripted", with --model.');
}

/** Starts the stand-in on loopback. It is given the tasks' prompts and strategies, and never their answers. */
export function startScripted(
  tasks: readonly Pick<Task, "id" | "prompt" | "scripted">[],
  modes: readonly Mode[],
): Promise<{ connection: Address; close(): Promise<void> }> {
  for (const part of modes.map((mode) => (mode === "regular" ? "regular" : "script"))) {
    const { id } = tasks.find(({ scripted }) => !scripted?.[part]) ?? {};
    if (id === undefined) continue;
    refuse(
      `The scripted model cannot do task "${id}", which has no scripted.${part}. ` +
        "Add that, or use a real model: set OPENAI_API_KEY or OPENAI_BASE_URL, and give --model.",
    );
  }
  return startStandIn({
    respond: scriptedModel(new Map(tasks.map(({ prompt, scripted = {} }) => [prompt, scripted]))),
  });
}
