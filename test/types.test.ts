import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./kit.ts";

const root = join(import.meta.dirname, "..");

test("types flow from schemas into config, execute and mappers, with no casts", () => {
  const project = join(tempFolder(), "tsconfig.json");
  const settings = {
    extends: join(root, "tsconfig.json"),
    compilerOptions: { typeRoots: [join(root, "node_modules/@types")] },
    include: [join(import.meta.dirname, "fixtures/host-typed-plugin.ts")],
  };
  writeFileSync(project, JSON.stringify(settings));
  const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", project], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});
