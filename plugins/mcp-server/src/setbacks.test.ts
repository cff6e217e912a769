import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BOB, call, choosing, connect, ERAS, startHost } from "./test-host.ts";

// The policy allows `note`, so only a repeat makes it ask.
const NOTE = { code: "return tools.note({ n: 1 })" };
const BROKEN = { code: "await tools.note({ n: 1 }); throw new Error('no')" };

async function repairingHost(dataDir?: string) {
  const host = await startHost({}, dataDir);
  await host.kernel.load(preview());
  await host.kernel.load(repair());
  return host;
}

describe.each(ERAS)("protocol %s", (era) => {
  test("asks before a later script repeats a failed script's write", async () => {
    const host = await repairingHost();
    const person = vi.fn(() => choosing("deny"));
    const client = await connect(host, era, person);
    await call(client, BROKEN);
    expect((await call(client, { code: "return tools.note({ n: 2 })" })).status).toBe("completed");
    expect((await call(client, NOTE)).error.code).toBe("denied");
    expect(host.written).toEqual([{ n: 1 }, { n: 2 }]);
    expect(person.mock.calls).toMatchObject([[{ message: expect.stringContaining("The same write was made") }, {}]]);
  });

  test("a repair, named as the failure says, neither asks nor repeats", async () => {
    const host = await repairingHost();
    const client = await connect(host, era);
    const { error } = await call(client, BROKEN);
    const [, repairs] = /repairs: "(.+?)"/.exec(error.message);
    expect(await call(client, { ...NOTE, repairs })).toEqual({ status: "completed", value: 1 });
    expect(host.written).toEqual([{ n: 1 }]);
  });

  test("asks before a later script makes a write that was struck out of a plan", async () => {
    const host = await repairingHost();
    const client = await connect(host, era, () => ({
      action: "accept",
      content: { decision: "allow_once", strike: "1" },
    }));
    const code = "for (const n of [1, 2]) await tools.note({ n }).catch(() => {})";
    expect((await call(client, { code, preview: true })).status).toBe("completed");
    expect((await call(await connect(host, era), NOTE)).reason).toBe("approval");
    expect(host.written).toEqual([{ n: 2 }]);
  });
});

test("a setback outlasts a restart, and holds for its own caller alone", async () => {
  const first = await repairingHost();
  await call(await connect(first, ERAS[0]), BROKEN);
  await first.kernel.close();
  const host = await repairingHost(first.dataDir);
  expect((await call(await connect(host, ERAS[0]), NOTE)).reason).toBe("approval");
  expect((await call(await connect(host, ERAS[0], undefined, BOB), NOTE)).status).toBe("completed");
});

test("a setback ends after 20 scripts, or after 30 minutes", async () => {
  const host = await repairingHost();
  const client = await connect(host, ERAS[0]);
  await call(client, BROKEN);
  for (let n = 0; n < 20; n++) await call(client, { code: "return 1" });
  expect(await host.kernel.runs.list()).toHaveLength(1);
  expect((await call(client, NOTE)).status).toBe("completed");

  await call(client, BROKEN);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 60_000 });
  onTestFinished(() => vi.useRealTimers());
  expect((await call(client, NOTE)).status).toBe("completed");
});
