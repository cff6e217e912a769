import { Type } from "@postern/kernel";
import { describe, expect, test } from "vitest";
import { decideAll, payloadsOf, recordedWrite, sharedKernel } from "./fixtures/durable-desk.ts";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const grant = async (kernel, ...call) => decideAll(kernel, await kernel.call(...call), "allow_forever");
const statusOf = async (kernel, ...call) => (await kernel.call(...call)).status;

describe("in one kernel", () => {
  let root = "/home/ann";
  const save = recordedWrite({ dependsOn: () => ({ root }) });
  const kernel = sharedKernel({ plugins: [pluginOf({ pay: recordedWrite(), tip: recordedWrite(), save })] });

  test("allow_forever lets the same action run unasked, in that run and in later ones", async () => {
    const code = "await tools.pay({ to: 'ann', euros: 1 }); return tools.pay({ euros: 1, to: 'ann' })";
    const first = await decideAll(kernel, await kernel.exec({ code }), "allow_forever");
    const later = await kernel.exec({ code, sessionId: "later" });
    expect([first.status, later.status]).toEqual(["completed", "completed"]);
    expect(await payloadsOf(kernel, first, "tool_approval_requested")).toHaveLength(1);
    expect(await payloadsOf(kernel, later, "tool_approval_requested")).toEqual([]);
  });

  test("a grant covers no other input, tool or principal", async () => {
    await grant(kernel, "pay", { euros: 2 });
    expect(await statusOf(kernel, "pay", { euros: 2 })).toBe("completed");
    expect(await statusOf(kernel, "pay", { euros: "2" })).toBe("waiting");
    expect(await statusOf(kernel, "pay", { euros: 2, again: true })).toBe("waiting");
    expect(await statusOf(kernel, "tip", { euros: 2 })).toBe("waiting");
    expect(await statusOf(kernel, "pay", { euros: 2 }, { principal: "bob" })).toBe("waiting");
  });

  test("a grant for one secret does not cover another, and lists neither", async () => {
    await grant(kernel, "pay", { password: "first-secret" });
    expect(await statusOf(kernel, "pay", { password: "second-secret" })).toBe("waiting");
    expect(JSON.stringify(await kernel.approvals.grants())).not.toContain("first-secret");
  });

  test("a grant holds only while what the action depends on is the same", async () => {
    await grant(kernel, "save", { path: "a" });
    root = "/etc";
    expect(await statusOf(kernel, "save", { path: "a" })).toBe("waiting");
    root = "/home/ann";
    expect(await statusOf(kernel, "save", { path: "a" })).toBe("completed");
  });

  test("an approval given for one root does not run under another", async () => {
    const paused = await kernel.call("save", { path: "b" });
    root = "/etc";
    const result = await decideAll(kernel, paused);
    root = "/home/ann";
    expect(result).toMatchObject({ status: "waiting", parked: expect.stringContaining("depends on") });
    expect(save.inputs).not.toContainEqual({ path: "b" });
    expect(await kernel.wait({ executionId: paused.executionId })).toMatchObject({ status: "completed" });
  });

  test("grants are listed by principal, named in the calls that use them, and revoked", async () => {
    const call = ["pay", { euros: 3 }, { principal: "cy" }];
    await kernel.approvals.decide((await kernel.call(...call)).approvals[0].id, "allow_forever", { by: "dana" });
    const grants = await kernel.approvals.grants({ principal: "cy" });
    expect(grants).toMatchObject([{ principal: "cy", plugin: "test", tool: "pay", by: "dana" }]);
    const [{ result }] = await payloadsOf(kernel, await kernel.call(...call), "tool_call_finished");
    expect(result.metadata.grantId).toBe(grants[0].id);

    expect(await kernel.approvals.revoke(grants[0].id)).toBe(true);
    expect(await kernel.approvals.revoke(grants[0].id)).toBe(false);
    expect(await statusOf(kernel, ...call)).toBe("waiting");
  });
});

describe("in the next kernel", () => {
  const input = Type.Object({ euros: Type.Number({ description: "How much." }) });
  const plugins = (changes, id) => [pluginOf({ pay: recordedWrite({ input, ...changes }) }, id)];
  const reworded = { description: "Pays.", input: Type.Object({ euros: Type.Number({ description: "The sum." }) }) };
  const blocker = { id: "blocker", setup: (ctx) => ctx.hook("gate", () => ({ action: "block", reason: "no" })) };

  test.each([
    ["holds", { plugins: plugins() }, "completed"],
    ["holds when only descriptions were reworded", { plugins: plugins(reworded) }, "completed"],
    ["lapses when the schema changed", { plugins: plugins({ input: { type: "object" } }) }, "waiting"],
    ["lapses when another plugin has the name", { plugins: plugins({}, "other") }, "waiting"],
    ["does not outrank the deny list", { plugins: plugins(), policy: { deny: ["pay"] } }, "failed"],
    ["does not outrank a denial by arguments", { plugins: plugins(), policy: { decide: () => "deny" } }, "failed"],
    ["does not outrank a gate that blocks", { plugins: [...plugins(), blocker] }, "failed"],
  ])("a grant %s", async (_, options, status) => {
    const place = { dataDir: tempFolder(), resume: false };
    const first = await openKernel({ ...place, plugins: plugins() });
    await grant(first, "pay", { euros: 5 });
    await first.close();
    expect(await statusOf(await openKernel({ ...place, ...options }), "pay", { euros: 5 })).toBe(status);
  });
});
