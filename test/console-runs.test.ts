import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mcp } from "@postern/mcp";
import { workspace } from "@postern/workspace";
import { expect, onTestFinished, test, vi } from "vitest";
import { standIn } from "../plugins/agent/src/test-agent.ts";
import { testServer, toolsNamed } from "../plugins/mcp/src/testing/rig.ts";
import { button, code, eventually, openRun, PROMOTE, rows, sees, serve, useBrowser, visit } from "./console-rig.ts";
import { pluginOf, tempFolder } from "./kit.ts";

useBrowser();

const HOSTILE = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`;

async function say(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return { name: file.suggestedFilename(), content: readFileSync(await file.path(), "utf8") };
}

test("a run shows chat, folds automation and errors, hides tools, links artifacts and lets toasts pass", async () => {
  const server = await serve();
  const { runs, events, exec } = server.kernel;
  const { id } = await runs.start({ goal: "Audit" });
  const page = await visit(server);
  await page.clock.install();
  const run = await openRun(page, id);
  await events.emit(id, "chat_user", { text: "Please audit." });
  await events.emit(id, "intent_trace", { intent: "Look first" });
  await exec({ code: "await Fictions.riskAudit()", runId: id });
  await events.emit(id, "tool_summary", { summary: "Read three titles" });
  await events.emit(id, "error", { code: "flaky", message: "The printer is away" });
  await events.emit(id, "artifact", { name: "Report", uri: "https://example.com/report" });
  await events.emit(id, "todo_update", { items: [{ text: "Chase the rights", done: false }] });
  await events.emit(id, "chat_assistant", { text: "All audited." });

  await sees(run, "All audited.");
  const shown = await run.innerText();
  for (const text of ["Please audit.", "Chase the rights"]) expect(shown).toContain(text);
  for (const text of ["Look first", "printer", "fictions_risk_audit", "tool event"]) expect(shown).not.toContain(text);
  expect(await run.getByRole("link", { name: "Report" }).getAttribute("href")).toBe("https://example.com/report");
  await run.getByText("automation event").first().click();
  await sees(run, "Look first");
  await run.getByText("Error: flaky").click();
  await sees(run, "The printer is away");
  await button(run, "Tools").click();
  await sees(rows(run, "Calls"), "fictions_risk_audit");
  await run.getByText("1 tool event").click();
  await sees(run, "Read three titles");

  await sees(page, /^live$/);
  await events.emit(id, "toast", { level: "info", message: "Saved a draft" });
  await sees(page, "Saved a draft");
  await page.clock.fastForward(6000);
  await page.getByText("Saved a draft").waitFor({ state: "detached" });

  await button(run, "Stop").click();
  await sees(rows(page, "Runs"), "failed");
});

test("the waterfall draws calls in turn one after another, and calls at once above each other", async () => {
  const slow = pluginOf({ slow: () => new Promise((resolve) => setTimeout(resolve, 40)) });
  const server = await serve({ plugins: [slow] });
  const { runId } = await server.kernel.exec({
    code: "await tools.slow({}); await Promise.all([tools.slow({}), tools.slow({})]);",
  });
  const run = await openRun(await visit(server), runId);
  await button(run, "Show 3 calls").click();
  await rows(run, "Calls").nth(2).waitFor();
  const [first, second, third] = await run
    .locator(".track i")
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON()));
  expect(first.width).toBeGreaterThan(3);
  expect(second.left).toBeGreaterThanOrEqual(first.right - 1);
  expect(third.left).toBeLessThan(second.right);
});

test("hostile text stays text, and only web addresses become links", async () => {
  const echo = (input) => Promise.reject(new Error(input.text));
  const server = await serve({ plugins: [pluginOf({ echo, send: { effect: "write", execute: () => 1 } })] });
  const { runs, events, exec } = server.kernel;
  const { id } = await runs.start({ goal: HOSTILE, principal: "<b>ada</b>" });
  const page = await visit(server);
  const run = await openRun(page, id);
  await events.emit(id, "chat_assistant", { text: HOSTILE });
  await events.emit(id, "error", { code: HOSTILE, message: HOSTILE });
  for (const uri of ["javascript:window.ran=1", " JaVa\nScript:window.ran=1", "data:text/html,<b>", "file:///etc"]) {
    await events.emit(id, "artifact", { name: HOSTILE, uri, href: uri, dangerouslySetInnerHTML: { __html: HOSTILE } });
  }
  const text = JSON.stringify(HOSTILE);
  await exec({ code: `await tools.echo({ text: ${text} })`, runId: id });
  await exec({ code: `await tools.send({ text: ${text}, to: "bob\u202e\u200b" })`, runId: id });
  await events.emit(id, "toast", { level: "error", message: HOSTILE });

  await sees(code(run, "Input"), "bob\\u202e\\u200b");
  expect(await run.locator("mark").innerText()).toContain("bob\\u202e\\u200b");
  await button(run, "Tools").click();
  await rows(run, "Calls").first().click();
  await run.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
  await sees(run.locator(".fold.error .text"), HOSTILE);
  expect(await run.locator(".message").textContent()).toBe(`Assistant: ${HOSTILE}`);
  expect(await run.locator("p.artifact").count()).toBe(4);
  expect(await page.locator("main img, body script, main b:text('ada'), a:not([href^='#'])").count()).toBe(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
});

test("one chats with the agent, approves in the chat, saves its file, and finds it all after a reload", async () => {
  const root = tempFolder();
  writeFileSync(join(root, "report.html"), HOSTILE);
  const script = (code) => ({ calls: [{ name: "code_mode_exec", arguments: { code } }] });
  const model = await standIn([
    script(PROMOTE),
    script('await tools.chat_send_file({ path: "report.html" })'),
    "It is locked.",
    { text: "Still thinking about", fault: "stall" },
  ]);
  const page = await visit(await serve({ plugins: [workspace({ root })], model: model.connection }));
  await page.getByRole("link", { name: "Chat" }).click();
  await say(page, "/help");
  await sees(page.locator(".message"), "/help");
  await say(page, "Lock The Glass Orchard");
  await button(page, "Allow once").click();
  await sees(page, "It is locked.");
  expect(await download(page, "report.html")).toEqual({ name: "report.html", content: HOSTILE });
  expect(page.context().pages()).toHaveLength(1);

  await page.reload();
  await sees(page, "It is locked.");
  await sees(rows(page, "Chats"), "Lock The Glass Orchard");
  await say(page, "And the others?");
  await sees(page, "Still thinking about");
  await button(page, "Stop").click();
  await button(page, "Stop").waitFor({ state: "detached" });
  expect(model.requests.at(-1).body).toContain("It is locked.");
  expect(await page.locator(".message").allTextContents()).toEqual([
    "User: Lock The Glass Orchard",
    "Assistant: It is locked.",
    "User: And the others?",
  ]);
});

test("a long reply is shown whole and once, and its blocks take the room of plain text", async () => {
  const text = Array.from({ length: 600 }, (_, line) => `Line ${line} 😀`).join("\n\n");
  const page = await visit(await serve({ model: (await standIn([text])).connection }));
  await page.getByRole("link", { name: "Chat" }).click();
  await say(page, "Go on at length");
  await sees(page, "Line 599");
  await button(page, "Stop").waitFor({ state: "detached" });
  const reply = page.locator(".message.assistant");
  expect(await reply.allTextContents()).toEqual([`Assistant: ${text}`]);
  expect(await reply.locator(".block").count()).toBeGreaterThan(1);
  const { height } = await reply.boundingBox();
  await reply.evaluate((element, text) => element.replaceChildren(text), text);
  expect((await reply.boundingBox()).height).toBeCloseTo(height, 0);
});

test("an image from an MCP server is saved from its run", async () => {
  const { entry } = await testServer("stdio-2025", { tools: toolsNamed("draw") });
  const server = await serve({ plugins: [mcp({ servers: { art: entry } })] });
  const { runId } = await server.kernel.exec({
    code: "await MCP.art.draw({ orders: { imageBytes: 10 } })",
    onApproval: () => "allow_once",
  });
  const page = await visit(server);
  await openRun(page, runId);
  expect((await download(page, "image/png")).content).toBe("0123456012");
});

test("with no model, chat says what is missing and scripts still run", async () => {
  for (const name of ["OPENAI_API_KEY", "OPENAI_MODEL", "OPENAI_BASE_URL"]) vi.stubEnv(name, undefined);
  onTestFinished(() => vi.unstubAllEnvs());
  const page = await visit(await serve());
  await page.getByRole("link", { name: "Chat" }).click();
  await sees(page, "Chat needs a model");
  await sees(page, /OPENAI_/);
  await page.getByRole("link", { name: "scripts" }).click();
  await page.getByText("What a script can call").click();
  await code(page, "Script").waitFor();
  expect(await button(page, "Preview its writes").count()).toBe(0);
  await page.getByRole("textbox").fill(`// ${"x".repeat(300_000)}`);
  await button(page, "Run").click();
  await sees(page, "maxSourceBytes");
  await page.getByRole("textbox").fill("return (await Fictions.riskAudit()).id");
  await button(page, "Run").click();
  await sees(code(page, "Result"), "NM-12");
});

test("it follows the system's light or dark, keeps a choice, and its text is legible in both", async () => {
  const server = await serve();
  await server.kernel.exec({ code: PROMOTE });
  const page = await visit(server, { colorScheme: "light" });
  await page.locator("mark").waitFor();
  // Relative luminance and contrast, as WCAG defines them.
  const look = () =>
    page.evaluate(() => {
      const luminance = (colour) =>
        colour
          .match(/[\d.]+/g)
          .slice(0, 3)
          .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
          .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0);
      const behind = (element) => {
        const { backgroundColor } = getComputedStyle(element);
        return backgroundColor.startsWith("rgba") ? behind(element.parentElement) : luminance(backgroundColor);
      };
      const contrasts = [...document.querySelectorAll("body div *")]
        .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
        .map((element) => (luminance(getComputedStyle(element).color) + 0.05) / (behind(element) + 0.05))
        .map((ratio) => Math.max(ratio, 1 / ratio));
      return { dark: behind(document.body) < 0.1, legible: Math.min(...contrasts) >= 4.5 };
    });
  expect(await look()).toEqual({ dark: false, legible: true });
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await look()).toEqual({ dark: true, legible: true });
  await button(page, "Switch between light and dark").click();
  await page.reload();
  await page.locator("mark").waitFor();
  expect(await look()).toEqual({ dark: false, legible: true });
});

test("the page asks for the token, and takes no other", async () => {
  const server = await serve();
  const page = await visit(server, { token: server.tokens.default });
  await sees(page, "The server refused that token.");
  await page.getByLabel("Token").fill(` ${server.url}/#token=${server.tokens.console} `);
  await page.keyboard.press("Enter");
  await sees(page, "Nothing waits for you");
  await button(page, "Forget the token").click();
  await page.getByLabel("Token").waitFor();
  await eventually(() => page.evaluate(() => localStorage.length)).toBe(0);
});

test("the server gives data only for the console's token, refuses bad requests, and unloads cleanly", async () => {
  const { url, tokens, kernel } = await serve();
  const post = async (name, body, token = tokens.console) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(`${url}/console/api/${name}`, { method: "POST", headers, body });
    return [response.status, (await response.json()).error?.message];
  };
  expect(await post("runs", "{}")).toEqual([200, undefined]);
  expect((await post("runs", "{}", tokens.default))[0]).toBe(403);
  expect(await post("runs", "{")).toEqual([400, "The request is not JSON."]);
  expect(await post("decide", '{"ids":["x"],"decision":"maybe"}')).toEqual([400, expect.stringContaining("decision")]);
  expect((await post("constructor", "{}"))[0]).toBe(404);
  expect(await post("artifact", '{"uri":"file:///report.html"}')).toEqual([404, "This file is not kept here."]);
  expect((await fetch(`${url}/console/assets/..%2Fcli.js`)).status).toBe(404);
  const policy = (await fetch(url)).headers.get("content-security-policy");
  expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|\*|http/);
  await kernel.unload("console");
  expect((await fetch(url)).status).toBe(404);
});
