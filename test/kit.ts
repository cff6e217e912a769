// What the tests that span packages share.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKernel } from "@postern/kernel";
import { onTestFinished } from "vitest";

/** A folder that is removed when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "postern-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A kernel that is closed when the test ends. It keeps nothing unless it is given a `dataDir`. */
export async function openKernel(options = {}) {
  const kernel = await createKernel({ dataDir: ":memory:", ...options });
  onTestFinished(() => kernel.close());
  return kernel;
}

/** A plugin from `{ toolName: execute or definition }`. A tool is a read of any object unless it says otherwise. */
export function pluginOf(tools, id = "test") {
  return {
    id,
    setup(ctx) {
      for (const [name, tool] of Object.entries(tools)) {
        const definition = typeof tool === "function" ? { execute: tool } : tool;
        ctx.tool({ name, description: `The ${name} tool.`, input: { type: "object" }, effect: "read", ...definition });
      }
    },
  };
}

/** The first event that matches, past or to come. */
export async function nextEvent(kernel, filter, matches = () => true) {
  for await (const event of kernel.events.follow(filter)) if (matches(event)) return event;
  throw new Error("The kernel closed before the event came.");
}
