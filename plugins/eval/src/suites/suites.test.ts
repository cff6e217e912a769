import { createFictionsService } from "@postern/fictions";
import { describe, expect, it } from "vitest";
import { evaluate, fictionsSuite, largeSuite, type Report, type Suite } from "../index.ts";
import { MODES } from "../modes.ts";
import { generateLedger, type Ledger } from "./large/data.ts";
import { wholesale } from "./large/plugin.ts";
import { createWholesaleService, type WholesaleService } from "./large/service.ts";

const scripted = { model: "scripted", modes: MODES };
const reasons = ({ results }: Report) => results.map(({ reason }) => reason);

describe("fictions", () => {
  it("passes every task in every mode, each on fresh data", async () => {
    const report = await evaluate(fictionsSuite(), scripted);
    expect(reasons(report)).toEqual(Array(9).fill(null));
    expect(report).toMatchObject({ ok: true, scripted: true, sameTools: false });
    expect(report.notice).toMatch("nothing of a model's accuracy");
    expect(report.results.filter(({ task }) => task === "promote")).toMatchObject([
      { mode: "regular", modelTurns: 3, toolCalls: 3, serviceCalls: 3, assistantMessages: 1, stopReason: "answered" },
      { mode: "code-catalog", modelTurns: 2, toolCalls: 1, serviceCalls: 3 },
      { mode: "code-namespace", modelTurns: 2, toolCalls: 1, serviceCalls: 3 },
    ]);
  });

  it("lets every mode use the one-call tools when they have the same tools", async () => {
    const report = await evaluate(fictionsSuite(), { ...scripted, tasks: 1, sameTools: true, api: "responses" });
    expect(report).toMatchObject({ ok: true, sameTools: true, api: "responses" });
    expect(report.results).toMatchObject(Array(3).fill({ toolCalls: 1, serviceCalls: 1 }));
  });

  it("fails in every mode when a read gives wrong data", async () => {
    const broken = fictionsSuite(() => ({ ...createFictionsService(), listInvoices: () => [] }));
    const report = await evaluate(broken, { ...scripted, tasks: ["invoice"] });
    expect(reasons(report)).toEqual(Array(3).fill('answer.invoiceIds lacks "I-201" (and 1 more)'));
    expect(report.ok).toBe(false);
    expect(report.totals).toMatchObject(Array(3).fill({ passed: 0, savedVsRegular: null }));
  });

  it("fails on the state when a write only claims to have worked", async () => {
    const updateStatus = (id: string, status: string) => ({ ok: true as const, id, status });
    const broken = fictionsSuite(() => ({ ...createFictionsService(), updateStatus }));
    const report = await evaluate(broken, { model: "scripted", modes: ["regular"], tasks: ["promote"] });
    expect(reasons(report)).toEqual(['state.titles[0].status is "draft", expected "preproduction"']);
  });
});

describe("large", () => {
  it("lists what a write has changed, though the same query came before it", () => {
    const service = createWholesaleService(generateLedger(500, 1));
    const { id, customerId } = service.listOrders({ status: "pending" }).items[0];
    const held = (customerIds) => service.listOrders({ status: "held", customerIds }).items.map((order) => order.id);
    expect(held([customerId])).not.toContain(id);
    expect(service.setStatus([id, id], "held")).toEqual({ updated: 1 });
    expect(held([customerId])).toContain(id);
    expect(held(["nobody"])).toEqual([]);
  });

  function withListOrders(replace: (real: WholesaleService) => WholesaleService["listOrders"]): Suite<Ledger> {
    const setup = () => {
      const real = createWholesaleService(generateLedger(500, 1));
      return { plugins: [wholesale({ ...real, listOrders: replace(real) })], state: () => generateLedger(500, 1) };
    };
    return { ...largeSuite({ orders: 500 }), setup };
  }

  it("passes with nothing cut, and namespaces send 95% fewer tokens than regular", async () => {
    const report = await evaluate(largeSuite(), { model: "scripted" });
    expect(report.results).toMatchObject(Array(6).fill({ reason: null, warnings: [] }));
    const [regular, code] = report.totals;
    expect(code?.serviceCalls).toBe(regular?.serviceCalls);
    expect(code?.savedVsRegular).toBeGreaterThan(0.95);
    // One turn for the first page, one for all the others, and the answer.
    expect(report.results[0]).toMatchObject({ task: "revenue", mode: "regular", modelTurns: 3 });
    expect(Math.max(...report.results.map((result) => result.largestRequestTokens))).toBeLessThan(128_000);
  });

  it("has other data, and other right answers, for another seed", async () => {
    const suite = largeSuite({ orders: 500, seed: 7 });
    expect(generateLedger(500, 7)).toEqual(generateLedger(500, 7));
    expect(suite.tasks[0]?.expected).not.toEqual(largeSuite({ orders: 500 }).tasks[0]?.expected);
    expect(reasons(await evaluate(suite, { ...scripted, modes: ["code-catalog"] }))).toEqual([null, null, null]);
  });

  it("fails when paging repeats the first page", async () => {
    const broken = withListOrders((real) => (query) => real.listOrders({ ...query, page: 1 }));
    const report = await evaluate(broken, { model: "scripted", tasks: 1 });
    expect(reasons(report)).toEqual(Array(2).fill(expect.stringMatching(/^answer\.\w+ is \d+, expected \d+/)));
  });

  it("fails with the tool's own message when it throws", async () => {
    const broken = withListOrders(() => () => {
      throw new Error("The ledger is offline.");
    });
    const report = await evaluate(broken, { model: "scripted", tasks: 1 });
    expect(reasons(report)).toEqual(Array(2).fill(expect.stringContaining("The ledger is offline.")));
  });
});
