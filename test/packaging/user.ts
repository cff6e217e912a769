// What a user does in a folder of their own, outside the checkout.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export const ROOT = join(import.meta.dirname, "../..");

// pnpm passes its own settings to a script, and npm must not take them for the user's. No real model may be reached.
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|OPENAI_|INIT_CWD$)/.test(name)),
);

export async function run(cwd, command, args, env = {}) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...ENV, ...env } }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export async function install(app, ...packages) {
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module" }));
  await run(app, "npm", ["install", "--prefer-offline", "--no-audit", ...packages]);
}

/** What a strict compiler finds in the files, one error a line. It reads the libraries' declarations too. */
export async function typeErrors(cwd, files, ...flags) {
  const options = [
    "--ignoreConfig",
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--allowImportingTsExtensions",
  ];
  return promisify(execFile)(join(ROOT, "node_modules/.bin/tsc"), [...options, ...flags, ...files], { cwd }).then(
    () => [],
    (error) => (error.stdout || error.message).trim().split(/\n(?! )/),
  );
}
