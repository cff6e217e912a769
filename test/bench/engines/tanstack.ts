import { toolDefinition } from "@tanstack/ai";
import { createCodeModeTool } from "@tanstack/ai-code-mode";
import { createNodeIsolateDriver } from "@tanstack/ai-isolate-node";
import { TOOLS } from "../workloads/tools.ts";
import type { Engine } from "./engine.ts";

/** Set up as in the driver's README. It validates nothing against plain JSON Schemas, so this is its fast path. */
export function start(): Engine {
  const tools = TOOLS.map(({ method, description, input, output, execute }) =>
    toolDefinition({ name: method, description, inputSchema: input, outputSchema: output }).server(execute),
  );
  const codeMode = createCodeModeTool({ driver: createNodeIsolateDriver(), tools });
  return {
    adapt: (code) => code.replaceAll("Shop.", "external_"),
    async exec({ code }) {
      const outcome = await codeMode.execute?.({ typescriptCode: code });
      if (!outcome?.success) throw new Error(`A script did not complete: ${JSON.stringify(outcome)}`);
      return outcome.result;
    },
  };
}
