import { randomUUID } from "node:crypto";
import type { ExecRequest } from "@postern/kernel";
import { launch } from "../../browser.ts";
import { openScreen, type Screen, say } from "../doors/screen.ts";
import { type Job, type Site, timeJobs } from "../engines/site.ts";
import type { Section } from "../harness/bench.ts";
import { timed } from "../harness/clock.ts";
import { additions, parallelCalls, sequentialCalls } from "../workloads/scripts.ts";

const ROUNDS = 3;

const counted = (count: number): string => count.toLocaleString("en");
const times = <Item>(length: number, make: () => Item): Item[] => Array.from({ length }, make);

/** From the address to the end of `steps`, on the run of one script. */
async function onRun(site: Site & Screen, request: ExecRequest, steps: () => Promise<void>): ReturnType<Job<Screen>> {
  const [result] = await site.exec(request);
  return () => timed(() => site.load(`runs=${result?.runId}`).then(steps));
}

/** Each finds what those before it left. */
const JOBS: Record<string, Job<Screen>> = {
  async "50 approvals, all decided"({ scale, exec, load, shows, press }) {
    return async () => {
      await exec(...times(50 * scale, () => sequentialCalls(1, "refundItem")).map(({ code }) => ({ code })));
      await load("inbox");
      await press("button", `Decide all (${counted(50 * scale)})`);
      await shows("dialog");
      return timed(() => press("button", "Allow all once").then(() => shows("h2", "Nothing waits for you")));
    };
  },

  async "100 approvals, for the first load"({ scale, exec, load, shows }) {
    await exec(...times(10 * scale, () => ({ code: parallelCalls(10, "refundItem").code })));
    return () => timed(() => load("inbox").then(() => shows("[aria-label=Input]")));
  },

  async "100 approvals, of which one is decided"({ load, shows, press, page }) {
    return async () => {
      await load("inbox");
      await shows("button:enabled", "Allow once");
      const before = await page.textContent(".count");
      const after = counted(Number(before?.replace(",", "")) - 1);
      return timed(() => press("button", "Allow once").then(() => shows(".count", after)));
    };
  },

  async "30 new runs, live"({ scale, exec, load, shows }) {
    return async () => {
      await load("runs");
      await shows(".row");
      const sessionId = randomUUID();
      return timed(async () => {
        await exec(...times(30 * scale, () => ({ code: additions().code })));
        await exec({ code: "return 0", sessionId });
        await shows(".row", sessionId);
      });
    };
  },

  async "200 runs, for the first load"({ scale, exec, load, shows }) {
    const sessionId = randomUUID();
    await exec(...times(200 * scale, () => ({ code: additions().code, sessionId })));
    return () => timed(() => load("runs").then(() => shows(".row", sessionId)));
  },

  "a run of 300 calls, with its waterfall"(site) {
    const count = 300 * site.scale;
    return onRun(site, { code: parallelCalls(count).code }, async () => {
      await site.shows(".execution .completed");
      await site.press("button", `Show ${counted(count)} calls`);
      await site.shows(`[aria-setsize="${count}"] .call.ok`);
    });
  },

  async "a script of 300 calls, started and followed"({ scale, page, load, shows, press }) {
    return async () => {
      const { code, expected } = sequentialCalls(300 * scale);
      await load("script");
      await page.fill("textarea", code);
      return timed(() => press("button:enabled", "Run").then(() => shows("[aria-label=Result]", expected)));
    };
  },

  "a result of 6 kB": (site) =>
    onRun(site, { code: `return Shop.listOrders({ count: ${30 * site.scale} })` }, () =>
      site.shows("[aria-label=Result]", "customer-29@"),
    ),

  "a script of 500 lines, shown whole"(site) {
    const code = `let sum = 0;\n${"sum += Math.round(1.5 * 2); // one more\n".repeat(500 * site.scale)}throw sum;`;
    return onRun(site, { code }, async () => {
      await site.press("summary", "Error");
      await site.press(".more", "Show all");
      await site.shows("[data-line='1']", "let sum");
    });
  },

  "an approval's input of 100 kB, shown whole"(site) {
    const content = `"A line of twenty chars\\n".repeat(${4000 * site.scale}) + "The end"`;
    return onRun(site, { code: `await tools.file_write({ path: "a.txt", content: ${content} })` }, async () => {
      await site.press("[aria-label=Input] .more");
      await site.shows("[aria-label=Input]", "The end");
    });
  },

  "a plan of 100 writes": (site) =>
    onRun(site, { code: parallelCalls(100 * site.scale, "refundItem").code, preview: true }, () =>
      site.shows("button", `Allow ${counted(100 * site.scale)} writes`),
    ),

  async "a streamed reply of 900 words"(site) {
    return async () => {
      await site.load("chat");
      await site.shows("textarea");
      const words = 900 * site.scale;
      return timed(() => say(site, `say ${words}`).then(() => site.shows(".assistant", `w${words}.`)));
    };
  },

  async "a chat of 10 messages"(site) {
    const last = `w${50 + 10 * site.scale}.`;
    await site.load("chat=long");
    for (let count = 1; count <= 10 * site.scale; count++) {
      await say(site, `say ${50 + count}`);
      await site.shows(".assistant", `w${50 + count}.`);
    }
    return () => timed(() => site.load("chat=long").then(() => site.shows(".assistant", last)));
  },
};

export const webConsole: Section = {
  name: "console",
  async run(bench) {
    await using browser = await launch();
    const open = ({ url, tokens }: Site) => openScreen(browser, `${url}/#token=${tokens.console}`);
    return { figures: await timeJobs(bench, ROUNDS, JOBS, open) };
  },
};
