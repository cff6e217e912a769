// The official suite sends no token and calls tools by fixed names, so a proxy adds the one and translates the other.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { ANN, startHost } from "./test-host.ts";

const SUITE = fileURLToPath(
  new URL("../node_modules/@modelcontextprotocol/conformance/dist/index.js", import.meta.url),
);

const SCRIPTS = {
  test_simple_text: `return "This is a simple text response for testing."`,
  test_error_handling: `throw new Error("This tool intentionally returns an error for testing")`,
  test_input_required_result_elicitation: "return tools.pay({})",
  test_input_required_result_tampered_state: "return tools.pay({})",
};

const BOTH = [
  "tools-list",
  "tools-call-simple-text",
  "tools-call-error",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];
const SCENARIOS = {
  "2025-11-25": [...BOTH, "server-initialize", "server-session-lifecycle", "ping"],
  "2026-07-28": [
    ...BOTH,
    "server-stateless",
    "caching",
    "http-header-validation",
    "input-required-result-result-type",
    "input-required-result-tampered-state",
    "input-required-result-missing-input-response",
    "input-required-result-validate-input",
    "input-required-result-unsupported-methods",
  ],
};

/** Checks in those scenarios that need prompts, resources, or one of the suite's diagnostic tools. */
const NOT_SERVED = [
  "sep-2549-prompts-list-caching-hints",
  "sep-2549-resources-list-caching-hints",
  "sep-2549-resources-templates-list-caching-hints",
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
];

async function startProxy(target) {
  const proxy = createServer(async (incoming, outgoing) => {
    let body = await text(incoming);
    const headers = { ...incoming.headers, authorization: `Bearer ${ANN}` };
    const name = Object.keys(SCRIPTS).find((fixed) => body.includes(`"name":"${fixed}"`));
    if (name !== undefined) {
      const message = JSON.parse(body);
      Object.assign(message.params, { name: "code_mode_exec", arguments: { code: SCRIPTS[name] } });
      body = JSON.stringify(message);
      headers["content-length"] = Buffer.byteLength(body);
      if (headers["mcp-name"] === name) headers["mcp-name"] = "code_mode_exec";
    }
    const forwarded = request(target, { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(outgoing);
    });
    outgoing.on("close", () => forwarded.destroy());
    forwarded.on("error", () => outgoing.destroy()).end(body);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

test.each(Object.entries(SCENARIOS))(
  "passes the official scenarios of %s",
  async (revision, scenarios) => {
    const host = await startHost();
    const folder = join(host.dataDir, "results");
    // One process runs all of a revision's scenarios faster than one each would run those that apply.
    const args = [SUITE, "server", "--url", await startProxy(host.url), "--requirements", revision, "-o", folder];
    await once(execFile(process.execPath, args, { maxBuffer: 2 ** 26 }), "close");

    for (const scenario of scenarios) {
      const [file] = globSync(join(folder, `server-${scenario}-2*`, "checks.json"));
      const checks = JSON.parse(readFileSync(file, "utf8")).filter(({ id }) => !NOT_SERVED.includes(id));
      const faults = checks.filter(({ status }) => status === "FAILURE" || status === "WARNING");
      expect.soft(faults, scenario).toEqual([]);
      expect
        .soft(
          checks.map(({ status }) => status),
          scenario,
        )
        .toContain("SUCCESS");
    }
  },
  90_000,
);
