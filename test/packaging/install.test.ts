import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { install, ROOT, run, typeErrors } from "./user.ts";

const fromGit = join(inject("app"), "../git");

// The last commit, built by npm from the root's dependencies alone, and with no optional peer.
// That takes long, and the tarball's tests run meanwhile.
const installing = Promise.allSettled([install(fromGit, `git+file://${ROOT}`, "@types/node@26")]);
afterAll(() => installing);

describe.each([
  ["the tarball", inject("app"), []],
  ["the git URL", fromGit, ["./ai-sdk", "./otel"]],
])("the package installed from %s", (_, app, lackingPeers) => {
  if (app === fromGit) beforeAll(async () => expect((await installing)[0].reason).toBeUndefined());
  const postern = (...args) => run(app, join(app, "node_modules/.bin/postern"), args);

  test.concurrent("has the command", async () => {
    expect(await postern("demo")).toContain("NM-12");
  });

  test.concurrent("passes its QA lane", async () => {
    expect(await postern("qa", "gateway")).toContain("9 passed, 0 failed");
  });

  test.concurrent("loads each entry, and its types pass a strict compiler", async () => {
    const { exports } = JSON.parse(readFileSync(join(app, "node_modules/postern/package.json"), "utf8"));
    const paths = Object.keys(exports).filter((path) => exports[path].types && !lackingPeers.includes(path));
    writeFileSync(
      join(app, "all.ts"),
      paths.map((path, n) => `export * as m${n} from "postern${path.slice(1)}";`).join("\n"),
    );
    await run(app, process.execPath, ["all.ts"]);
    expect(await typeErrors(app, ["all.ts"])).toEqual([]);
  });

  test.concurrent("refuses a script with a typo, with the compiler that it carries", async () => {
    writeFileSync(
      join(app, "typo.ts"),
      `import { check } from "postern/check";
      import { fictions } from "postern/fictions";
      import { runScript } from "postern/testing";
      const code = 'await tools.fictions_update_status({ id: "PX-73", status: "locked" }); await Fictions.snapshott();';
      console.log(JSON.stringify(await runScript([fictions(), check()], code)));`,
    );
    expect(JSON.parse(await run(app, process.execPath, ["typo.ts"]))).toMatchObject({ status: "failed", effects: [] });
  });
});
