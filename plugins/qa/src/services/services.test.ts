import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCommand, startService } from "./commands.ts";
import { waitForHealth } from "./health.ts";
import { choosePort } from "./ports.ts";

async function listen(handle, port = 0) {
  const server = createServer(handle);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { port: server.address().port, url: `http://127.0.0.1:${server.address().port}/healthz`, close };
}

const failure = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error.message,
  );

describe("ports", () => {
  test("the preferred one is used if it is free, but not twice", async () => {
    const { port, close } = await listen();
    await close();
    expect(await choosePort({ preferred: port })).toBe(port);
    expect(await choosePort({ preferred: port })).not.toBe(port);
  });

  test("a taken one gives way to a free one, unless it is pinned", async () => {
    const { port } = await listen();
    await listen(undefined, await choosePort({ preferred: port }));
    expect(await choosePort({ preferred: port, pinned: true })).toBe(port);
  });

  test.each([{ preferred: 70_000 }, { preferred: 1.5, pinned: true }, { pinned: true }])(
    "%o is refused",
    async (bad) => {
      await expect(choosePort(bad)).rejects.toThrow("must be from 1 to 65535");
    },
  );
});

describe("waiting for a health URL", () => {
  test("goes on through errors and redirects until it answers 2xx", async () => {
    const statuses = [503, 302, 204];
    const { url } = await listen((_, response) => response.writeHead(statuses.shift(), { location: "/login" }).end());
    await waitForHealth(url);
    expect(statuses).toEqual([]);
  });

  test("on timeout gives the last real error, and how to see the logs", async () => {
    const statuses = [500, 503];
    const { url } = await listen((_, response) => statuses.length > 0 && response.writeHead(statuses.shift()).end());
    expect(await failure(waitForHealth(url, { timeoutMs: 1500, logs: "tail bot.log" }))).toBe(
      `${url} was not healthy in 1.5 s. Last error: HTTP 503\nSee the logs: tail bot.log`,
    );
  });

  test("names a refused connection", async () => {
    const { url, close } = await listen();
    await close();
    await expect(waitForHealth(url, { timeoutMs: 500 })).rejects.toThrow("Last error: connect ECONNREFUSED");
  });

  test("ends with its signal's reason, and refuses what is no URL", async () => {
    const stop = new AbortController();
    const { url } = await listen(() => stop.abort(new Error("The bot died.")));
    await expect(waitForHealth(url, { signal: stop.signal })).rejects.toThrow("The bot died.");
    await expect(waitForHealth("localhost/healthz")).rejects.toThrow("starts with http://");
  });
});

describe("commands", () => {
  test("run without a shell, in a folder and with more environment", async () => {
    const cwd = realpathSync(mkdtempSync(join(tmpdir(), "qa-")));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const args = ["-c", 'echo "$0 $WHO $(pwd)"; echo note >&2', "$(id); *"];
    expect(await runCommand("sh", args, { cwd, env: { WHO: "ann" } })).toEqual({
      stdout: `$(id); * ann ${cwd}`,
      stderr: "note",
    });
  });

  test("a failure has the exit code and exactly the last 120 lines", async () => {
    const [summary, ...lines] = (await failure(runCommand("sh", ["-c", "seq 500 >&2; exit 3"]))).split("\n");
    expect(summary).toMatch(/^sh -c .* exited with code 3\. Its last 120 lines:$/);
    expect(lines).toEqual(Array.from({ length: 120 }, (_, index) => `${381 + index}`));
  });

  test("a timeout ends the command and what it started, even if they ignore SIGTERM", async () => {
    // The `sleep` holds the pipes, so the command cannot settle while it lives.
    const message = await failure(
      runCommand("sh", ["-c", "trap '' TERM; echo up; sleep 60 & wait"], { timeoutMs: 500 }),
    );
    expect(message).toContain("timed out after 0.5 s. Its output:\nup");
  });

  test("a timeout holds even if a descendant leaves the process group with the pipes", async () => {
    const message = await failure(runCommand("sh", ["-c", "setsid sleep 600 & echo $!; wait"], { timeoutMs: 1000 }));
    const [, pid] = /timed out after 1 s\. Its output:\n(\d+)$/.exec(message);
    process.kill(Number(pid));
  });

  test("one that succeeds is not kept waiting by what it left in the background", async () => {
    expect(await runCommand("sh", ["-c", "sleep 600 & echo done"])).toEqual({ stdout: "done", stderr: "" });
  });

  test("a failure gives only the length of a huge line", async () => {
    const message = await failure(runCommand("sh", ["-c", "printf '%050000d\\nend' 0; exit 1"]));
    expect(message).toMatch(/Its output:\n\(a line of 50000 characters\)\nend$/);
  });

  test.each([0, Number.POSITIVE_INFINITY])("the timeout %d is refused, as by a health wait", async (timeoutMs) => {
    const { url } = await listen((_, response) => response.end());
    await expect(runCommand("true", [], { timeoutMs })).rejects.toThrow("timeoutMs must be a whole number from 1");
    await expect(waitForHealth(url, { timeoutMs })).rejects.toThrow("timeoutMs must be a whole number from 1");
  });

  test("a missing program is named", async () => {
    await expect(runCommand("no-such-program")).rejects.toThrow(/no-such-program failed: .*ENOENT/);
  });

  test("a service that ends by itself says so, with its last lines, and one that is stopped does not", async () => {
    const lines = [];
    const crashing = startService("bot", "sh", ["-c", "seq 200; exit 4"], { onLine: (line) => lines.push(line) });
    await once(crashing.died, "abort");
    expect(crashing.died.reason.message).toMatch(/^bot exited with code 4\. Its last 120 lines:\n81\n.*\n200$/s);
    expect(lines).toHaveLength(200);

    const lasting = startService("bot", "sleep", ["60"], { onLine() {} });
    await lasting.stop();
    expect(lasting.died.aborted).toBe(false);
    expect(() => process.kill(lasting.pid, 0)).toThrow("ESRCH");
  });
});
