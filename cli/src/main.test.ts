import { describe, expect, test } from "vitest";
import pkg from "../../package.json" with { type: "json" };
import { bank, CLI, createProject, offered } from "./harness.ts";

const withCommand = (name: string) => ({
  "postern.config.mjs": `export default { plugins: [{ id: "extra", setup(ctx) {
    setInterval(() => {}, 1000);
    ctx.command({
      name: "${name}",
      description: "Greet people.",
      arguments: "<names...>",
      options: [{ flags: "-w, --word <word>", description: "The greeting.", default: "hello" }],
      run({ args, options }) { console.log(options.word, args.join("+")); return 7; },
    });
  } }] };`,
});

describe.concurrent("postern", { timeout: 30_000 }, () => {
  test("prints its version", async (context) => {
    expect((await createProject(context).run("postern --version")).stdout).toBe(`${pkg.version}\n`);
  });

  test("refuses an old Node in one line", async (context) => {
    const project = createProject(context, {
      "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.11.0" });',
    });
    const { code, stderr } = await project.run(`"${process.execPath}" --require ./old.cjs "${CLI}" demo`);
    expect(code).toBe(2);
    expect(stderr).toMatch(/^postern needs Node 26 or newer, and this is Node 20\.11\.0\..*\n$/);
  });

  test("mounts a plugin's command, and exits although the plugin left a timer", async (context) => {
    const project = createProject(context, withCommand("greet"));
    expect((await project.run("postern --help")).stdout).toMatch(/greet .*<names\.\.\.> +Greet people/);
    const mistyped = await project.run("postern gret ann || ls -A");
    expect(mistyped).toMatchObject({ stdout: "postern.config.mjs\n", stderr: expect.stringContaining("mean greet?") });
    expect(await project.run("postern greet ann bob -w hi")).toEqual({ code: 7, stdout: "hi ann+bob\n", stderr: "" });
  });

  test("keeps a built-in command, and says so, when a plugin wants its name", async (context) => {
    const { stdout, stderr } = await createProject(context, withCommand("run")).run("postern run -", "return 1");
    expect(stdout).toBe("1\n");
    expect(stderr).toContain('command "run" is ignored');
  });

  test("gives help although the config is broken", async (context) => {
    const { code, stdout, stderr } = await createProject(context, { "postern.config.json": "{" }).run("postern --help");
    expect([code, stdout.includes("doctor"), stderr.includes("not valid JSON")]).toEqual([0, true, true]);
  });

  test("tools lists the catalog in three forms, and stores nothing", async (context) => {
    const project = createProject(context);
    const row = /fictions_promote_if_ready +write +ask +Fictions\.promoteIfReady/;
    expect((await project.run("postern tools")).stdout).toMatch(row);
    expect((await project.run("postern tools --types")).stdout).toContain("promoteIfReady(");
    expect(JSON.parse((await project.run("postern tools --json && ls -A")).stdout).namespaces).toHaveLength(3);
  });

  test("init writes a project that runs at once, and never overwrites", async (context) => {
    const project = createProject(context, { "package.json": '{ "type": "commonjs" }' });
    const { stdout } = await project.run("postern init");
    const first = await project.run(offered(stdout, "orders"));
    expect(first).toEqual({ code: 0, stdout: expect.stringContaining("11100"), stderr: "" });
    expect((await project.run(`${offered(stdout, "refund")} --allow '*'`)).stdout).toContain("5400");

    const again = await project.run(
      "echo mine > plugins/shop.ts; rm -r *.ts scripts; postern init || cat plugins/*; ls",
    );
    expect(again.stdout).toBe("mine\npackage.json\nplugins\n");
  });

  test("doctor passes a sound set-up, and gives a fix that works for an open data folder", async (context) => {
    const project = createProject(context, bank());
    const open = await project.run("mkdir -m 755 .postern; postern doctor");
    expect(open.code).toBe(1);
    const fixed = await project.run(`${open.stdout.match(/Fix: (.*)/)?.[1]} && postern doctor`);
    expect(fixed.code).toBe(0);
    expect(fixed.stdout).toMatch(/ok +plugins +bank \(2 tools\).*ok +sandbox +ran a script/s);
  });

  test("doctor names a plugin that does not load, and still checks the sandbox", async (context) => {
    const config = 'export default { plugins: [{ id: "mail", setup() { throw new Error("no key"); } }] };';
    const { code, stdout } = await createProject(context, { "postern.config.mjs": config }).run("postern doctor");
    expect(code).toBe(1);
    expect(stdout).toMatch(/FAIL +plugins .*mail.*no key.*ok +sandbox/s);
  });

  test("demo approves 40 cancellations at once, runs the tasks, survives a kill, ignores the config and leaves nothing", async (context) => {
    const project = createProject(context, { "postern.config.json": "broken" });
    const { code, stdout, stderr } = await project.run('TMPDIR="$PWD" postern demo && echo && ls -A');
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(
      /no model is called.*40 cancellations, 1 approval.*check_failed.*fictions_risk_audit\(.*Oren Quill.*SIGKILL.*no call was repeated/s,
    );
    expect(stdout).toMatch(/6 of 6 checks passed\.\n.*\n\npostern\.config\.json\n$/);
  });
});
