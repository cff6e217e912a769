import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { bank, CLI, createProject } from "../../harness.ts";

const _meta = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": { name: "test", version: "1" },
  "io.modelcontextprotocol/clientCapabilities": {},
};
const LIST = { jsonrpc: "2.0", id: 1, method: "tools/list", params: { _meta } };

function calling(args) {
  const params = { name: "code" in args ? "code_mode_exec" : "code_mode_wait", arguments: args, _meta };
  return { jsonrpc: "2.0", id: 1, method: "tools/call", params };
}

/** Starts the command, sends one request, and closes its input once it has answered, or has printed `until`. */
async function ask(project, line, message, until = '"jsonrpc"') {
  const { child, sees, ended } = project.start(line);
  child.stdin.write(`${JSON.stringify(message)}\n`);
  await sees(until);
  child.stdin.end();
  const outcome = await ended;
  return { ...outcome, result: outcome.stdout && JSON.parse(outcome.stdout).result };
}

test("the printed command decides from any folder, and a new process continues the script", async (context) => {
  const project = createProject(context, bank());
  const waiting = await ask(project, "postern mcp", calling({ code: `return tools.pay({ to: "ann" })` }));
  const { executionId, commandsForUser } = waiting.result.structuredContent;
  const decided = await project.run(`cd / && export PATH= && ${commandsForUser.review} && ${commandsForUser.allow}`);
  context.expect(decided.stdout).toMatch(/"to": "ann".*allowed once/s);
  const { result } = await ask(project, "postern mcp", calling({ executionId }));
  context.expect(result.structuredContent).toEqual({ status: "completed", value: { paid: "ann" } });
});

test("a plugin's printing stays off standard output, and a write finishes after the input closes", async (context) => {
  const project = createProject(context, {
    "postern.config.mjs": `import { writeFileSync } from "node:fs";
      process.stdout.write("loading\\n");
      async function execute() {
        console.table(["writing"]);
        await new Promise((resolve) => process.stdin.on("end", () => setTimeout(resolve, 200)));
        writeFileSync("written.txt", "");
      }
      const setup = (ctx) => ctx.tool({ name: "write", description: "Write.", input: { type: "object" }, execute });
      export default { plugins: [{ id: "loud", setup }], policy: { allow: ["write"] } };`,
  });
  const outcome = await ask(project, "postern mcp", calling({ code: "await tools.write({})" }), "writing");
  context.expect(outcome).toMatchObject({ code: 0, stdout: "" });
  context.expect(existsSync(join(project.folder, "written.txt"))).toBe(true);
});

test.for(["/", '"$HOME"'])("started in %s, it offers no files and stores under the home", async (folder, context) => {
  const project = createProject(context);
  const { result } = await ask(project, `export HOME="$PWD"; cd ${folder} && postern mcp`, LIST);
  context.expect(result.tools[0].description).toContain("Fictions");
  context.expect(Object.keys(result.tools[0].inputSchema.properties)).toEqual(["code", "preview", "repairs"]);
  context.expect(result.tools[0].description).not.toMatch(/workspace|file_read/i);
  context.expect(readdirSync(project.folder)).toEqual([".local"]);
  context.expect(existsSync(join(project.folder, ".local/state/postern/mcp/postern.db"))).toBe(true);
});

test("a named config's workspace is its own folder, wherever the host starts it", async (context) => {
  const project = createProject(context, {
    "postern.config.mjs": `import { workspace } from "postern/workspace"; export default { plugins: [workspace()] };`,
    "note.txt": "in the project",
  });
  const script = calling({ code: `return tools.file_read({ path: "note.txt" })` });
  const { stdout } = await ask(project, "cd .. && postern mcp --config project/postern.config.mjs", script);
  context.expect(stdout).toContain("in the project");
});

test("--servers offers a host's servers, but not Postern itself nor the folder's config", async (context) => {
  const project = createProject(context, {
    "postern.config.mjs": "throw new Error('This must not run.')",
    "start.sh": "exec postern mcp --servers hosts.json",
    "echo.mjs": `import { createInterface } from "node:readline";
      const results = {
        initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "e", version: "1" } },
        "tools/list": { tools: [{ name: "greet", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }] },
        "tools/call": { content: [{ type: "text", text: "hello" }] },
      };
      for await (const line of createInterface(process.stdin)) {
        const { id, method } = JSON.parse(line);
        const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: "No." } };
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
      }`,
  });
  const mcpServers = {
    echo: { command: process.execPath, args: ["echo.mjs"], trusted: true },
    plain: { command: "postern", args: ["mcp", "--servers", "hosts.json"] },
    byNode: { command: process.execPath, args: [CLI, "mcp"] },
    wrapped: { command: "sh", args: ["start.sh"] },
  };
  project.write({ "hosts.json": JSON.stringify({ mcpServers }) });
  const line = 'HOME="$PWD/../home" postern mcp --servers hosts.json';
  const { result, stderr } = await ask(project, line, calling({ code: "return MCP.echo.greet({})", preview: true }));
  context.expect(result.structuredContent).toEqual({ status: "completed", value: "hello" });
  context.expect(stderr).toMatch(/"plain" is Postern itself.*"byNode" is Postern itself.*was started from/s);
  context.expect(existsSync(join(project.folder, ".postern"))).toBe(false);
});

test("--http makes a private token once, never prints it, and demands it", async (context) => {
  const project = createProject(context, bank());
  const file = join(project.folder, ".postern", "mcp-tokens.json");
  let token: string | undefined;
  for (const _ of ["first start", "restart"]) {
    const { child, sees, ended } = project.start("exec postern mcp --http --port 0");
    let printed = "";
    child.stderr.on("data", (chunk) => (printed += chunk));
    await sees("mcp-tokens.json");
    token ??= JSON.parse(readFileSync(file, "utf8"))[0].token;
    const [url] = /http:\/\/127\.0\.0\.1:\d+\/mcp/.exec(printed);
    const usual = {
      "content-type": "application/json",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": "tools/list",
    };
    const post = (more) => fetch(url, { method: "POST", headers: { ...usual, ...more }, body: JSON.stringify(LIST) });
    context.expect((await post({})).status).toBe(401);
    context.expect(await (await post({ authorization: `Bearer ${token}` })).text()).toContain("code_mode_exec");
    child.kill("SIGTERM");
    const { code, stdout, stderr } = await ended;
    context.expect(code).toBe(143);
    context.expect(stdout + stderr).not.toContain(token);
  }
  context.expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("an option of the other transport is a usage error", async (context) => {
  const project = createProject(context);
  for (const line of ["postern mcp --port 1", "postern mcp --http --principal ann"]) {
    context
      .expect(await project.run(line))
      .toMatchObject({ code: 2, stderr: context.expect.stringContaining("--http") });
  }
});
