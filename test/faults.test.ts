// Kinds of fault that users of similar systems have met.
import { Type } from "@postern/kernel";
import { describe, expect, test, vi } from "vitest";
import { completed, failed, jsonSize, sharedKernel } from "./fixtures/host-kernels.ts";
import { isRunning, startBusyHost } from "./fixtures/host-processes.ts";
import { openKernel, pluginOf } from "./kit.ts";

const { kernel, exec, value, error, load } = sharedKernel({ limits: { maxOutputBytes: 1024, maxPendingToolCalls: 3 } });
const offer = (tools) => load(pluginOf(tools));
const jammed = ({ tray = 0 }) => Promise.reject(new Error(`tray ${tray} is jammed`));

describe("source", () => {
  test("TypeScript runs", async () => {
    const code =
      "enum Size { Small = 4 }\nconst double = <T extends number>(x: T): number => x * 2;\ndouble(Size.Small)";
    expect(await value(code)).toBe(8);
  });

  test("an error's line is the submitted one, whatever types come before it", async () => {
    const code = "interface Seat {\n  row: number;\n}\nenum Deck { Upper }\nconst seat = undefined as Seat;\nseat.row;";
    expect(await error(code)).toEqual({
      code: "script_error",
      message: "TypeError: Cannot read properties of undefined (reading 'row')",
      line: 6,
      column: 6,
    });
  });
});

describe("names and schemas", () => {
  const twins = { "send-mail": () => "dash", send_mail: () => "underscore" };

  test("tools whose names differ only in punctuation are each reached", async () => {
    await offer(twins);
    expect(await value("[await tools['send-mail'](), await tools.send_mail()]")).toEqual(["dash", "underscore"]);
  });

  test("a namespace in which they would be one method is refused, naming both", async () => {
    const setup = (ctx) => {
      pluginOf(twins).setup(ctx);
      ctx.namespace({ id: "mail", globalName: "Mail" });
    };
    await expect(load({ id: "mail", setup })).rejects.toThrow(/"send-mail" and "send_mail"/);
  });

  test("a script's call is checked both ways, and the error names the field", async () => {
    const execute = vi.fn(() => ({ pages: "two" }));
    const [input, output] = [Type.Object({ copies: Type.Integer() }), Type.Object({ pages: Type.Integer() })];
    await offer({ print: { input, output, execute } });
    const attempt = (copies) => value(`tools.print({ copies: ${copies} }).catch((e) => e.code + " " + e.message)`);
    expect(await attempt("1.5")).toMatch(/^invalid_input .*copies/);
    expect(execute).not.toHaveBeenCalled();
    expect(await attempt("1")).toMatch(/^invalid_output .*pages/);
  });

  test("declarations keep the variants of a nested union, and a recursive type", async () => {
    const variant = (shape, field) => Type.Object({ shape: Type.Literal(shape), [field]: Type.Number() });
    const shapes = { type: "array", items: { oneOf: [variant("circle", "radius"), variant("square", "side")] } };
    const Comment = { type: "object", properties: { replies: { type: "array", items: { $ref: "#/$defs/Comment" } } } };
    await offer({
      draw: { input: Type.Object({ shapes }), execute() {} },
      post: {
        input: { type: "object", properties: { root: { $ref: "#/$defs/Comment" } }, $defs: { Comment } },
        execute() {},
      },
    });
    const [{ description }] = await kernel().modelTools();
    expect(description).toMatch(/"circle"[^|]*radius: number[^|]*\|[^|]*"square"[^|]*side: number/);
    expect(description).toMatch(/type (\w+) = \{ replies\?: \1\[\] \}/);
  });
});

describe("values and errors", () => {
  test("bytes arrive intact", async () => {
    const upload = vi.fn(({ bytes }) => [...Buffer.from(bytes, "base64")]);
    await offer({ upload });
    expect(await value("tools.upload({ bytes: Uint8Array.of(1, 255, 0, 128).subarray(1) })")).toEqual([255, 0, 128]);
  });

  test("a tool that rejects at once is caught by the script", async () => {
    await offer({ jammed });
    expect(await value("try { await tools.jammed() } catch ({ message }) { return message }")).toBe("tray 0 is jammed");
  });

  test("a result that is too large is cut, and does not undo the success", async () => {
    await offer({ save: { effect: "write", execute() {} } });
    const result = await exec(String.raw`await tools.save(); return "start" + "\\🎉".repeat(3000)`);
    expect(completed(result)).toMatch(/^start\\🎉.*truncated/u);
    expect(result.truncated).toBe(true);
    expect(result.value.isWellFormed()).toBe(true);
    expect(jsonSize(result.value)).toBeLessThanOrEqual(1024);
  });
});

describe("pending calls", () => {
  const batch = "await Promise.all([0, 1, 2, 3, 4, 5, 6].map((n) => tools.file({ n })))";

  test("a batch over the limit runs whole, a few at a time", async () => {
    let [inFlight, peak] = [0, 0];
    const execute = async ({ n }) => {
      peak = Math.max(peak, ++inFlight);
      await new Promise((resolve) => setTimeout(resolve, 10));
      inFlight--;
      return n;
    };
    await offer({ file: { effect: "write", execute } });
    expect(await value(batch)).toEqual([0, 1, 2, 3, 4, 5, 6]);
    expect(peak).toBe(3);
  });

  test("a batch that fails lists exactly the writes that happened", async () => {
    const happened = [];
    const execute = async ({ n }) => {
      happened.push({ input: { n }, status: n === 3 ? "failed" : "done" });
      if (n === 3) throw new Error("full");
    };
    await offer({ file: { effect: "write", execute } });
    const result = await exec(batch);
    expect(failed(result).message).toBe("full");
    expect(result.effects).toMatchObject(happened);
  });

  test("failures that were not awaited fail their own run and no other", async () => {
    await offer({ jammed });
    expect(
      await error("[4, 5].forEach(async (tray) => void (await tools.jammed({ tray }))); return 'ok'"),
    ).toMatchObject({
      code: "tool_error",
      message: expect.stringMatching(/tray 4.*tray 5/),
    });
    expect(await value("tools.jammed().catch(() => {}); await Promise.allSettled([tools.jammed()]); 'ok'")).toBe("ok");
  });
});

describe("time, memory and shutdown", () => {
  test("the CPU limit covers what follows an await", async () => {
    const limited = await openKernel({
      limits: { cpuMs: 200 },
      plugins: [pluginOf({ poll: () => ({ ready: false }) })],
    });
    const code = "const { ready } = await tools.poll(); while (!ready);";
    expect(failed(await limited.exec({ code })).code).toBe("timeout");
    expect(completed(await limited.exec({ code: "1" }))).toBe(1);
  });

  test("a promise that never settles is stalled, and frees its slot", async () => {
    const single = await openKernel({ limits: { maxLiveExecutions: 1 } });
    const [stuck, next] = await Promise.all(["await Promise.race([])", "2"].map((code) => single.exec({ code })));
    expect(failed(stuck).code).toBe("stalled");
    expect(completed(next)).toBe(2);
  });

  test("a growing object fails its own run with a memory error, and no other", async () => {
    const small = await openKernel({ limits: { memoryMb: 8 } });
    const other = await small.exec({ code: "await yield_control(); return 'alive'" });
    const code = "const index = {}; for (let id = 0; id < 4e6; id++) index['item/' + id] = id;";
    expect(failed(await small.exec({ code })).code).toBe("memory_limit");
    expect(completed(await small.wait({ executionId: other.executionId }))).toBe("alive");
  });

  test.each(["exit", "close"])("a host with a busy script ends on %s, and leaves nothing running", async (command) => {
    const { host, exited, sandboxPid } = await startBusyHost("while (true) console.log('busy')");
    host.stdin.end(`${command}\n`);
    expect(await exited).toEqual([0, null]);
    await expect.poll(() => isRunning(sandboxPid), { timeout: 10_000 }).toBe(false);
  });
});
