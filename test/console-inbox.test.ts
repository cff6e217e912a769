import { PosternError } from "@postern/kernel";
import { preview } from "@postern/preview";
import { repair } from "@postern/repair";
import { expect, test } from "vitest";
import {
  button,
  code,
  eventually,
  outcome,
  PHONE,
  PROMOTE,
  rows,
  sees,
  serve,
  useBrowser,
  visit,
} from "./console-rig.ts";
import { pluginOf, tempFolder } from "./kit.ts";

useBrowser();

const paying = (paid) => pluginOf({ pay: { effect: "write", execute: ({ to }) => paid.push(to) } });
const payAll = (count) =>
  `const all = await Promise.allSettled(Array.from({ length: ${count} }, (_, to) => tools.pay({ to })));
return all.map(({ status, reason }) => reason?.message ?? status);`;

test("a paused script is approved from the page, which then shows it finish", async () => {
  const server = await serve();
  const page = await visit(server);
  await sees(page, "Nothing waits for you");
  expect(page.url()).not.toContain(server.tokens.console);

  const paused = await server.kernel.exec({ code: PROMOTE });
  expect(JSON.parse(await code(page, "Input").innerText())).toEqual({ id: "PX-73", status: "locked" });
  expect(await page.locator("mark").innerText()).toBe(PROMOTE.split("\n")[2]);
  await eventually(() => page.title()).toBe("(1) Inbox · Postern");
  await button(page, "Allow once").click();

  expect(await code(page, "Result").innerText()).toContain("The Glass Orchard is locked");
  await sees(page.getByRole("region", { name: "Run" }).getByRole("status"), "done");
  const [decided] = await server.kernel.events.list({ runId: paused.runId, type: "tool_approval_decided" });
  expect(decided.payload).toMatchObject({ decision: "allow_once", by: "console" });
  expect(await server.kernel.approvals.grants()).toEqual([]);
});

test("the inbox and a run are worked by keyboard alone", async () => {
  const paid = [];
  const server = await serve({ plugins: [paying(paid)] });
  const paused = await server.kernel.exec({ code: payAll(3) });
  const page = await visit(server);
  const shows = async (to) => {
    await sees(code(page, "Input"), `"to": ${to}`);
    await page.locator("button:enabled", { hasText: "Allow once" }).waitFor();
  };
  await shows(0);
  await page.keyboard.press("j");
  await shows(1);
  await page.keyboard.press("f");
  await shows(2);

  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  for (let presses = 0; (await focused()) !== "Reason for denying" && presses < 30; presses++) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type("a fraud");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await shows(0);
  await page.keyboard.press("a");

  const { value } = await outcome(server.kernel, paused);
  expect(value).toEqual(["fulfilled", "fulfilled", expect.stringContaining("a fraud")]);
  expect(paid).toEqual([1, 0]);
  expect(await server.kernel.approvals.grants()).toMatchObject([{ summary: 'pay {"to":1}' }]);
  await code(page, "Result").waitFor();
  await page.keyboard.press("t");
  await eventually(() => rows(page, "Calls").count()).toBe(3);
  await rows(page, "Calls").first().getByRole("button").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await sees(code(page, "Input"), '"to": 1');
  await page.keyboard.press("Tab");
  expect(await focused()).toBe("Source");
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
});

test("deciding all takes what the filter showed, but no plan and nothing that came later", async () => {
  const paid = [];
  const server = await serve({ plugins: [paying(paid), preview()] });
  const batch = await server.kernel.exec({ code: payAll(5) });
  await server.kernel.exec({ code: PROMOTE });
  await server.kernel.exec({ code: payAll(1), preview: true });
  const page = await visit(server);
  await page.getByLabel("Filter the inbox").fill("pay");
  await button(page, "Decide all (5)").click();
  await server.kernel.call("pay", { to: "late" });
  await eventually(() => page.title()).toContain("(8)");
  await button(page, "Allow all once").click();

  await outcome(server.kernel, batch);
  expect(paid.sort()).toEqual([0, 1, 2, 3, 4]);
  expect((await server.kernel.approvals.pending()).map(({ tool }) => tool)).toEqual([
    "fictions_update_status",
    "preview",
    "pay",
  ]);
});

test("an approval that is decided elsewhere is not replaced by the next under the same buttons", async () => {
  const server = await serve({ plugins: [paying([])] });
  const { approvals } = await server.kernel.exec({ code: payAll(2) });
  const page = await visit(server);
  await button(page, "Allow once").waitFor();
  await server.kernel.approvals.decide(approvals[0].id, "deny");
  await sees(page, "This no longer waits");
  expect(await button(page, "Allow once").count()).toBe(0);
  expect(await rows(page, "Inbox").count()).toBe(1);
});

test("a write of unknown outcome is resolved from the inbox", async () => {
  const lost = () => Promise.reject(new PosternError("outcome_unknown", "The line went dead."));
  const server = await serve({
    plugins: [pluginOf({ pay: { effect: "write", execute: lost } })],
    policy: { allow: ["pay"] },
  });
  const page = await visit(server);
  const paused = await server.kernel.exec({ code: "return tools.pay({ to: 7 })" });
  await sees(page, "The line went dead.");
  const sent = page.waitForRequest(/api\/resolve$/);
  await button(page, "Send it again").click();
  expect((await sent).postDataJSON().resolution).toEqual({ outcome: "retry", attempt: 1 });
  await sees(page, "Did attempt 2 of pay take effect?");
  await page.getByLabel("Its result as JSON").fill("receipt 12");
  await button(page, "It took effect").click();
  await sees(page, "The result is not JSON");
  await page.getByLabel("Its result as JSON").fill('{ "receipt": 12 }');
  await button(page, "It took effect").click();
  expect(await outcome(server.kernel, paused)).toMatchObject({ value: { receipt: 12 } });
});

test("a script is previewed from the page, and its plan approved less a struck line", async () => {
  const paid = [];
  const page = await visit(await serve({ plugins: [paying(paid), preview()] }));
  await page.getByRole("link", { name: "Script" }).click();
  await page.getByRole("textbox").fill(payAll(3));
  await button(page, "Preview its writes").click();
  await page.getByLabel("Allow write 2").uncheck();
  expect(await button(page, "Allow forever").count()).toBe(0);
  expect(paid).toEqual([]);
  await button(page, "Allow 2 writes").click();
  expect(await code(page, "Result").innerText()).toContain("struck out");
  expect(paid.sort()).toEqual([0, 2]);
});

test("a plan says that it is incomplete, and which reads may be stale", async () => {
  const server = await serve({ plugins: [paying([]), preview()] });
  const script =
    "const paid = await tools.pay({ to: 1 });\nawait tools.fictions_list_titles({});\nreturn paid.receipt;";
  await server.kernel.exec({ code: script, preview: true });
  const page = await visit(server);
  await sees(page, "The plan is incomplete.");
  expect(await page.locator("mark").innerText()).toBe("return paid.receipt;");
  await page.getByText("1 read after a planned write may be stale").click();
  await sees(code(page, "Possibly stale reads"), "fictions_list_titles");
});

test("a failed script of any user is edited and repaired, without repeating its write", async () => {
  const paid = [];
  const server = await serve({ plugins: [paying(paid), repair()], policy: { allow: ["pay"] } });
  const script = "await tools.pay({ to: 1 });\nreturn totl;";
  await server.kernel.exec({ code: script, principal: "ada", sessionId: "s1" });
  const page = await visit(server);
  await page.getByRole("link", { name: "Runs" }).click();
  await rows(page, "Runs").getByText("Script: pay").click();
  await page.getByRole("link", { name: "Edit and repair" }).click();
  await sees(page.getByRole("alert"), "totl is not defined");
  expect(await page.getByRole("textbox").inputValue()).toBe(script);
  await page.getByRole("textbox").fill(script.replace("totl", "'mended'"));
  await page.keyboard.press("Control+Enter");
  await sees(code(page, "Result"), "mended");
  expect(paid).toEqual([1]);
});

test("on a phone nothing is wider than the screen, and an approval is two taps away", async () => {
  const server = await serve({ plugins: [paying([])] });
  const long = "x".repeat(400);
  await server.kernel.exec({
    code: `await tools.pay({ to: "${long}" }); return "${long}"`,
    principal: "p".repeat(100),
  });
  const page = await visit(server, PHONE);
  const tooWide = () =>
    page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll("main, .scroller, .rows, .stack, .code, .head")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > 360)
        .map((box) => box.className || box.tagName),
    );
  await rows(page, "Inbox").waitFor();
  expect(await tooWide()).toEqual([]);
  await rows(page, "Inbox").tap();
  await page.locator("mark").waitFor();
  expect(await tooWide()).toEqual([]);
  const { y, height } = await button(page, "Allow once").boundingBox();
  expect(height).toBeGreaterThanOrEqual(40);
  expect(y + height).toBeLessThan(PHONE.viewport.height);
  await button(page, "Allow once").tap();
  await code(page, "Result").waitFor();
  await button(page, "Show 1 call").tap();
  await rows(page, "Calls").tap();
  await code(page, "Output").waitFor();
  expect(await tooWide()).toEqual([]);
  await page.getByRole("link", { name: "Back to runs" }).tap();
  await rows(page, "Runs").waitFor();
});

test("after the server restarts, the page catches up by itself and shows nothing twice", async () => {
  const dataDir = tempFolder();
  const first = await serve({ dataDir });
  const paused = await first.kernel.exec({ code: PROMOTE });
  const page = await visit(first);
  await page.getByRole("link", { name: "View run" }).click();
  await button(page, "Show 2 calls").click();
  await first.kernel.close();
  await sees(page, "reconnecting");

  const second = await serve({ dataDir, port: Number(new URL(first.url).port) });
  await second.kernel.approvals.decide(paused.approvals[0].id, "allow_once");
  await second.kernel.exec({ code: "return 1" });
  await sees(code(page, "Result"), "is locked");
  await eventually(() => rows(page, "Runs").count()).toBe(2);
  await eventually(() => page.title()).toBe("Runs · Postern");
  expect(await rows(page, "Calls").count()).toBe(2);
  expect(await page.getByRole("article", { name: "Execution" }).count()).toBe(1);
});

test("a long input is shown whole on request, is laid out only where it is in view, and is copied as it is", async () => {
  const server = await serve({ plugins: [paying([])] });
  await server.kernel.exec({ code: 'await tools.pay({ to: "a😀 ".repeat(50_000) + "The end" })' });
  const page = await visit(server);
  const input = code(page, "Input");
  await input.getByRole("button").click();
  // biome-ignore lint/performance/useDomNodeTextContent: it is empty for what has no layout
  const isLaidOut = () => input.getByText("The end").evaluate((block) => block.innerText !== "");
  await eventually(isLaidOut).toBe(false);
  await input.getByText("The end").evaluate((block) => block.scrollIntoView());
  await eventually(isLaidOut).toBe(true);
  const copied = await input.evaluate((figure) => {
    getSelection().selectAllChildren(figure);
    return getSelection().toString();
  });
  expect(copied === JSON.stringify({ to: `${"a😀 ".repeat(50_000)}The end` }, null, 2)).toBe(true);
});

test("of thousands of approvals, calls and runs, only those in view are in the document", async () => {
  const paid = [];
  const server = await serve({ plugins: [paying(paid)] });
  await Promise.all(Array.from({ length: 250 }, (_, n) => server.kernel.runs.start({ goal: `Goal ${n}.` })));
  const paused = await server.kernel.exec({ code: `${payAll(2000).split("\n")[0]} return all.length` });
  const page = await visit(server);
  const scripts = [];
  page.on("request", (request) => request.url().endsWith("/script") && scripts.push(request));
  const elements = () => page.locator("*").count();
  await page.locator("mark").waitFor();
  expect(await elements()).toBeLessThan(1000);
  await button(page, "Decide all (2,000)").click();
  expect(scripts.length).toBeLessThan(2);
  await button(page, "Allow all once").click();
  expect(await outcome(server.kernel, paused)).toMatchObject({ value: 2000 });

  await button(page, "Show 2,000 calls").click();
  const toEnd = (name) =>
    page.getByRole("list", { name }).evaluate((list) => {
      list.parentElement.scrollTop = list.clientHeight;
      return list.textContent;
    });
  await eventually(() => toEnd("Calls")).toContain('{"to":1999}');
  await eventually(() => toEnd("Runs")).toContain("Goal 0.");
  expect(await elements()).toBeLessThan(1000);
});
