import { tmpdir } from "node:os";
import { inspect } from "node:util";
import { workspace } from "@postern/workspace";
import { pino } from "pino";
import { afterEach, expect, test, vi } from "vitest";
import { call, openAgent, outputsSeen, standIn } from "../plugins/agent/src/test-agent.ts";

const KEY = "made-up-for-this-test-0123456789";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.each(["responses", "chat"])("a key that the server quotes over %s reaches no result or event", async (api) => {
  const turns = [
    { fault: { status: 500, message: `Busy, ${KEY}.` } },
    { fault: { status: 401, message: `Bad ${KEY}.` } },
  ];
  const { bot, kernel } = await openAgent(await standIn(turns, { apiKey: KEY }), { api });
  const sent = [];
  const result = await bot.run({ prompt: "Hi", onRequest: (request) => sent.push(request) });
  expect(result.message).toMatch(/\[redacted\].*Check OPENAI_API_KEY/);
  expect(JSON.stringify([result, sent, await kernel.runs.list(), await kernel.events.list()])).not.toContain(KEY);
});

test("a key in a prompt or a tool's output reaches no event", async () => {
  const model = await standIn([call("config"), "Done."], { apiKey: KEY });
  const { bot, kernel } = await openAgent(model, { moreTools: { config: { execute: () => `Uses ${KEY}` } } });
  await bot.run({ prompt: `Is ${KEY} mine?` });
  const events = await kernel.events.list();
  expect(events.filter((event) => JSON.stringify(event).includes(KEY)).map(({ type }) => type)).toEqual([]);
});

test("the key reaches no log, even with the client's own logging asked for", async () => {
  vi.stubEnv("OPENAI_LOG", "debug");
  const printed = (["debug", "info", "log", "warn", "error"] as const).map((level) => vi.spyOn(console, level));
  const lines: string[] = [];
  const logger = pino({ level: "trace" }, { write: (line: string) => void lines.push(line) });
  const turns = [{ fault: { status: 500, message: `Busy, ${KEY}.` } }, call("leak"), `It is ${KEY}.`];
  const { bot } = await openAgent(await standIn(turns, { apiKey: KEY }), {
    kernel: { logger },
    moreTools: { leak: { execute: () => Promise.reject(new Error(`Refused ${KEY}`)) } },
  });
  const onDelta = (delta: object) => {
    throw new Error(`Cannot show ${JSON.stringify(delta)} for ${KEY} or ${btoa(KEY)}`);
  };
  await bot.run({ prompt: `Is ${KEY} mine?`, onDelta });
  const logged =
    lines.join("") +
    inspect(
      printed.map((spy) => spy.mock.calls),
      { depth: null },
    );
  expect(logged).toContain("A listener failed.");
  expect(logged).not.toContain(KEY);
  expect(logged).not.toContain(btoa(KEY).slice(0, 40));
});

test("a key is removed from errors and replies however it is spelled", async () => {
  const apiKey = 'made/up+for"this-test-0123456789';
  const json = JSON.stringify(apiKey).slice(1, -1);
  const forms = [apiKey, json, json.replace("/", "\\/"), encodeURIComponent(apiKey).toLowerCase()].join(" ");
  const turns = [forms, { fault: { status: 401, message: `${forms} sk-ab****6789` } }];
  const { bot } = await openAgent(await standIn(turns, { apiKey }));
  expect((await bot.run({ prompt: "A" })).response).toBe("[redacted] [redacted] [redacted] [redacted]");
  expect((await bot.run({ prompt: "B" })).message).toMatch(/401( \[redacted\]){5} Check/);
});

test("the key of the environment reaches neither a script nor its commands", async () => {
  vi.stubEnv("OPENAI_API_KEY", KEY);
  const code = 'return [typeof process, (await Workspace.shellExecSafe({ command: "env" })).stdout]';
  const model = await standIn([call("code_mode_exec", { code }), "Done."], { apiKey: KEY });
  const kernel = { plugins: [workspace({ root: tmpdir() })], policy: { allow: ["*"] } };
  const { bot } = await openAgent(model, { apiKey: undefined, mode: "code-namespace", kernel });
  await bot.run({ prompt: "Look" });
  expect(JSON.parse(outputsSeen(model)[0]).value).toEqual(["undefined", expect.stringContaining("PATH=")]);
  expect(outputsSeen(model)[0]).not.toContain(KEY);
});
