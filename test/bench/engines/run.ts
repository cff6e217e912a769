import { createRunner, setMaxWorkers } from "run";
import { TOOLS } from "../workloads/tools.ts";
import type { Engine } from "./engine.ts";

/** The most that it picks for itself. Left alone it picks by free memory, and refuses the scripts beyond that. */
const MAX_WORKERS = 32;

export function start(): Engine {
  setMaxWorkers(MAX_WORKERS);
  const runner = createRunner();
  const hostFunctions = { Shop: Object.fromEntries(TOOLS.map(({ method, execute }) => [method, execute])) };
  return {
    async exec({ code }) {
      const result = await runner.run({ source: code, hostFunctions });
      if (result.status !== "completed") throw new Error(`A script did not complete: ${JSON.stringify(result)}`);
      return result.value;
    },
  };
}
