#!/usr/bin/env node
// No static imports: an old Node must reach the check below before it meets anything that it cannot load.
if (Number.parseInt(process.versions.node, 10) < 26) {
  console.error(`postern needs Node 26 or newer, and this is Node ${process.versions.node}. See https://nodejs.org.`);
  process.exitCode = 2;
} else {
  // The cache is a folder of files, and the demo promises to leave none.
  if (process.argv[2] !== "demo") process.getBuiltinModule("node:module").enableCompileCache();
  void start(process.argv.slice(2));
}

async function start(args: string[]): Promise<void> {
  if (args[0] === "run") (await import("@postern/sandbox/head-start")).launchAhead();
  await (await import("./main.ts")).main(args);
}
