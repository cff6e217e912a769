import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Kernel } from "@postern/kernel";
import { testKernel } from "@postern/kernel/testing";
import { afterAll, beforeAll, expect } from "vitest";
import { type WorkspaceOptions, workspace } from "./index.ts";

/** Paths from the root. They may start with `..`, to put something beside it. */
export type Tree = Record<string, string | Uint8Array | { link: string }>;

export function plant(root: string, tree: Tree): string {
  mkdirSync(root, { recursive: true });
  for (const [name, content] of Object.entries(tree)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === "object" && "link" in content) symlinkSync(content.link, path);
    else writeFileSync(path, content);
  }
  return root;
}

/** A folder that is removed after the file's tests. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "postern-workspace-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** One kernel for a test file. The function that it returns gives a test a session with a root of its own. */
export function sharedKernel(options: WorkspaceOptions = {}) {
  const scratch = scratchFolder();
  const rootOf = ({ sessionId }: { sessionId: string }) => join(scratch, sessionId, "root");
  let kernel: Kernel;
  let sessions = 0;
  beforeAll(async () => {
    kernel = await testKernel(workspace({ ...options, root: rootOf }), { limits: { maxOutputBytes: 2 ** 24 } });
  });
  afterAll(() => kernel.close());

  return (tree: Tree = {}) => {
    const sessionId = `session-${++sessions}`;
    return {
      kernel,
      sessionId,
      root: plant(rootOf({ sessionId }), tree),
      // biome-ignore lint/suspicious/noExplicitAny: its shape follows from `tool`
      async value(tool: string, input: object): Promise<any> {
        const result = await kernel.call(tool, input, { sessionId });
        if (result.status !== "completed") throw new Error(JSON.stringify(result));
        return result.value;
      },
      /** The message of a call that must fail, without naming a path of the host. */
      async error(tool: string, input: object): Promise<string> {
        const result = await kernel.call(tool, input, { sessionId });
        if (result.status !== "failed") throw new Error(`Did not fail: ${JSON.stringify(result)}`);
        expect(result.error.message).not.toContain(scratch);
        return result.error.message;
      },
    };
  };
}
