// Packs the working tree, and installs it once for all of this folder's tests, with its optional peers.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { install, ROOT, run } from "./user.ts";

export async function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), "postern-install-"));
  const packed = await run(ROOT, "npm", ["pack", "--silent", "--pack-destination", scratch]);
  const app = join(scratch, "tarball");
  await install(
    app,
    join(scratch, packed.trim().split("\n").at(-1)),
    "@types/node@26",
    "ai@7",
    "@opentelemetry/api@1",
    "gpt-tokenizer@4",
  );
  project.provide("app", app);
  return () => rmSync(scratch, { recursive: true, force: true });
}
