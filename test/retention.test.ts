// What a kernel keeps in memory of executions that have ended.
import { setImmediate as nextTurn } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { openKernel, pluginOf } from "./kit.ts";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

test("it keeps the last small one, for its shapes, and no other", async () => {
  const calls = new Map();
  function read({ name, size }, call) {
    calls.set(name, new WeakRef(call));
    return "x".repeat(size);
  }
  const kernel = await openKernel({ plugins: [pluginOf({ read })] });
  for (const [name, size] of Object.entries({ first: 10, second: 10, large: 100_000 })) {
    const { value } = await kernel.exec({
      code: `return (await tools.read({ name: "${name}", size: ${size} })).length`,
    });
    expect(value).toBe(size);
  }

  async function kept() {
    await nextTurn();
    collect();
    return [...calls].filter(([, call]) => call.deref() !== undefined).map(([name]) => name);
  }
  await expect.poll(kept, { timeout: 10_000 }).toEqual(["second"]);
});
