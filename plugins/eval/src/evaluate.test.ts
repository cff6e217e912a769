import { inOrder, type StandInOptions, startStandIn } from "@postern/agent/testing";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chooseModel } from "./connection.ts";
import { evaluate, fictionsSuite, largeSuite } from "./index.ts";
import { loadTokenizer, measure, sum } from "./tokens.ts";

const regular = { modes: ["regular"], tasks: 1 } as const;
const LIST = { calls: [{ name: "fictions_list_titles" }] };

async function server(respond: StandInOptions["respond"]) {
  const standIn = await startStandIn({ respond, countTokens: () => 7 });
  onTestFinished(() => standIn.close());
  return standIn;
}

describe("a named model", () => {
  it.each(["chat", "responses"] as const)("is counted by the bodies that its %s server receives", async (api) => {
    const answer = `Found: ${JSON.stringify(fictionsSuite().tasks[0]?.expected)}`;
    const { connection, requests } = await server(inOrder({ ...LIST, text: "Looking." }, answer));
    const report = await evaluate(fictionsSuite(), { ...connection, ...regular, api });
    const bodies = requests.map(({ body }) => body);
    expect(report).toMatchObject({ ok: true, scripted: false, api });
    expect(report.results[0]).toMatchObject({
      finalText: answer,
      assistantMessages: 2,
      requests: 2,
      bytesSent: Buffer.byteLength(bodies.join("")),
      tokensSent: sum(bodies.map((body) => countTokens(body))),
      serverUsage: { inputTokens: 14, outputTokens: 14 },
    });
    expect(JSON.stringify(report)).not.toContain(connection.apiKey);
  });

  it("is offered each mode's own tools, and told to invent no data", async () => {
    const { connection, requests } = await server(() => "{}");
    await evaluate(fictionsSuite(), { ...connection, tasks: 1, modes: ["regular", "code-catalog", "code-namespace"] });
    const [direct, catalog, namespace] = requests.map(({ tools }) => JSON.stringify(tools));
    expect(requests.map(({ tools }) => tools.length)).toEqual([6, 2, 2]);
    for (const offer of [direct, catalog]) expect(offer).toMatch(/^(?!.*risk_?audit).*fictions_update_status/i);
    expect(namespace).toMatch(/^(?!.*fictions_update_status).*promoteIfReady/);
    for (const { instructions } of requests) expect(instructions).toMatch("Invent no data");
  });

  it("fails with the stop reason when it never answers", async () => {
    const { connection } = await server(() => LIST);
    const { results } = await evaluate(fictionsSuite(), { ...connection, ...regular, maxSteps: 2 });
    expect(results).toMatchObject([{ ok: false, stopReason: "max_steps", modelTurns: 2, serviceCalls: 2 }]);
  });

  it("is cancelled by the signal, and the report holds what had run", async () => {
    const controller = new AbortController();
    const { connection } = await server(() => {
      controller.abort();
      return { fault: "silence" };
    });
    const report = await evaluate(fictionsSuite(), { ...connection, signal: controller.signal });
    expect(report).toMatchObject({ ok: false, interrupted: true, results: [{ stopReason: "cancelled" }] });
  });
});

describe("the choice of model", () => {
  it("is scripted only by name, or when nothing points to a server", () => {
    expect(chooseModel({}, { OPENAI_MODEL: "m" })).toBe("scripted");
    expect(chooseModel({}, { OPENAI_API_KEY: "k", OPENAI_MODEL: "m" })).toBe("m");
    expect(() => chooseModel({}, { OPENAI_API_KEY: "k" })).toThrow("--model");
  });

  it("keeps the scripted model from a server that the environment names", async () => {
    const { connection, requests, rejections } = await server(() => "{}");
    vi.stubEnv("OPENAI_BASE_URL", connection.baseUrl);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect((await evaluate(fictionsSuite(), { model: "scripted", ...regular })).ok).toBe(true);
    expect([requests, rejections]).toEqual([[], []]);
  });
});

describe("a comparison that is cut short", () => {
  it.each([
    [{ agent: { maxResultBytes: 2048 } }, "result was cut"],
    [{ limits: { maxOutputBytes: 2048 } }, "result was cut"],
    [{ agent: { contextTokens: 6000 } }, "shortened"],
  ])("is flagged under %j", async (settings, warning) => {
    const suite = { ...largeSuite({ orders: 500 }), ...settings };
    const { results } = await evaluate(suite, { model: "scripted", ...regular });
    expect(results[0]?.ok).toBe(false);
    expect(results[0]?.warnings.join()).toMatch(warning);
  });
});

describe("a suite", () => {
  const task = { id: "a", prompt: "p", expected: { n: 1 } };

  it.each([
    [{ tasks: [] }, "suite.tasks"],
    [{ tasks: [task, task] }, 'Two tasks have the id "a"'],
    [{ tasks: [{ id: "a", prompt: "p" }] }, "checks nothing"],
    [{ tasks: [{ ...task, expect: {} }] }, "did you mean"],
    [{ tasks: [task] }, "has no scripted.regular"],
    [{ setup: () => ({ plugins: [] }) }, 'must give "state"'],
  ])("is refused with %j", async (fields, message) => {
    await expect(evaluate({ ...fictionsSuite(), ...fields }, { model: "scripted" })).rejects.toThrow(message);
  });

  it("fails only the task whose check throws, and closes each fixture", async () => {
    const { setup, tasks, ...rest } = fictionsSuite();
    const close = vi.fn();
    const check = () => Promise.reject(new Error("oops"));
    const report = await evaluate(
      {
        ...rest,
        setup: async () => ({ ...(await setup()), close }),
        tasks: tasks.map((one, index) => (index === 0 ? { ...one, check } : one)),
      },
      { model: "scripted", ...regular, tasks: 2 },
    );
    expect(report.results.map(({ reason }) => reason)).toEqual(["the check threw: oops", null]);
    expect(close).toHaveBeenCalledTimes(2);
  });

  it("stops at a write that its own policy does not allow", async () => {
    const suite = { ...fictionsSuite(), policy: {} };
    const { results } = await evaluate(suite, { model: "scripted", ...regular, tasks: ["promote"] });
    expect(results).toMatchObject([{ ok: false, stopReason: "approval" }]);
  });
});

it("counts special tokens in data as text, and undoes one level of escapes", async () => {
  expect((await loadTokenizer())("<|endoftext|>")).toBeGreaterThan(1);
  const traffic = measure([JSON.stringify('"\\n\u0001')], (text) => text.length);
  expect(traffic).toMatchObject({ tokensSent: 13, tokensUnescaped: 6 });
});
