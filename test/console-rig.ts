// For the console's tests: a real kernel and gateway, and a page of them in Chromium.
import { agent } from "@postern/agent";
import { chat } from "@postern/chat";
import { webConsole } from "@postern/console";
import { fictions } from "@postern/fictions";
import { gateway } from "@postern/gateway";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type Browser, launch } from "./browser.ts";
import { openKernel } from "./kit.ts";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const PROMOTE = `const title = await tools.fictions_get_title({ id: "PX-73" });
const status = title.riskScore < 80 ? "locked" : "revision";
await tools.fictions_update_status({ id: title.id, status });
return \`\${title.title} is \${status}\`;`;

let browser: Browser;

/** One browser for the file that calls this. */
export function useBrowser() {
  beforeAll(async () => {
    browser = await launch();
  }, 120_000);
  afterAll(() => browser?.close());
}

export async function serve({ plugins = [], port = 0, model = {}, ...options } = {}) {
  const server = gateway({ port });
  const kernel = await openKernel({
    plugins: [fictions(), ...plugins, agent(model), chat(), server, webConsole()],
    ...options,
  });
  return { kernel, url: server.url, tokens: server.tokens };
}

/** The test fails if the page throws, breaks its own policy, or asks for anything from elsewhere. */
export async function visit({ url, tokens }, { token = tokens.console, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && problems.push(line.text()));
  context.on("request", (request) => new URL(request.url()).origin !== url && problems.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(problems).toEqual([]);
  });
  await page.goto(token ? `${url}/#token=${token}` : url);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const rows = (page, name) => page.getByRole("list", { name, exact: true }).getByRole("listitem");
export const code = (page, name) => page.getByRole("figure", { name, exact: true });
export const sees = (within, text) => within.getByText(text).first().waitFor();
export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });

export async function openRun(page, runId) {
  await page.goto(new URL(`#runs=${runId}`, page.url()).href);
  const run = page.getByRole("region", { name: "Run", exact: true });
  await sees(run, runId);
  return run;
}

/** How the execution ends, whoever decides for it. */
export async function outcome(kernel, { runId, executionId }) {
  for await (const { payload } of kernel.events.follow({ runId, type: "execution_finished" })) {
    if (payload.executionId === executionId) return kernel.wait({ executionId });
  }
}
