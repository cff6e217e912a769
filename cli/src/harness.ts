// For tests: runs the built command as a real process, in a folder of its own.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Resolves when the text next appears on either stream, and rejects if the process ends first. */
  sees(text: string): Promise<void>;
  ended: Promise<Outcome>;
}

export interface Project {
  folder: string;
  write(files: Record<string, string | Uint8Array>): void;
  /** Starts a shell command line, in which `postern` is the built command. */
  start(line: string): Running;
  run(line: string, stdin?: string): Promise<Outcome>;
  /** Like `start`, on a real pseudo-terminal. All output arrives as `stdout`. */
  startOnTerminal(line: string): Running;
}

const PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(['sh', '-c', sys.argv[1]])))";

export function createProject(
  { onTestFinished }: { onTestFinished(cleanup: () => void): void },
  files: Record<string, string | Uint8Array> = {},
): Project {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "postern-cli-")));
  const folder = join(root, "project");
  const launcher = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`;
  mkdirSync(folder);
  writeFileSync(join(root, "postern"), launcher, { mode: 0o755 });
  const env = { PATH: root + delimiter + process.env.PATH, HOME: process.env.HOME };
  const children: ChildProcessWithoutNullStreams[] = [];
  onTestFinished(() => {
    for (const child of children) child.kill("SIGKILL");
    rmSync(root, { recursive: true, force: true });
  });

  const launch = (program: string, args: string[]) => {
    const child = spawn(program, args, { cwd: folder, env });
    children.push(child);
    return watch(child);
  };
  const project: Project = {
    folder,
    write(more) {
      for (const [name, content] of Object.entries(more)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content);
      }
    },
    start: (line) => launch("sh", ["-c", line]),
    startOnTerminal: (line) => launch("python3", ["-c", PTY, line]),
    run(line, stdin = "") {
      const { child, ended } = project.start(line);
      child.stdin.end(stdin);
      return ended;
    },
  };
  project.write(files);
  return project;
}

function watch(child: ChildProcessWithoutNullStreams): Running {
  const streams = { stdout: "", stderr: "" };
  let unread = "";
  let onData = () => {};
  child.stdin.on("error", () => {});
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (chunk: string) => {
      streams[name] += chunk;
      unread += chunk;
      onData();
    });
  }
  const ended = new Promise<Outcome>((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...streams }));
  });
  const sees = (text: string) =>
    new Promise<void>((resolve, reject) => {
      onData = () => {
        if (!unread.includes(text)) return;
        unread = unread.slice(unread.indexOf(text) + text.length);
        onData = () => {};
        resolve();
      };
      onData();
      ended.then(() => reject(new Error(`It ended without printing "${text}". It printed:\n${unread}`)), reject);
    });
  return { child, sees, ended };
}

/** A config whose one write appends a line to ledger.txt, so that tests count real effects. */
export function bank(options: object = {}): Record<string, string> {
  return {
    "postern.config.mjs": `import { appendFileSync } from "node:fs";
      import { setTimeout as sleep } from "node:timers/promises";
      const input = { type: "object" };
      const setup = (ctx) => {
        appendFileSync("setups.txt", "x");
        ctx.tool({ name: "pay", description: "Pay.", input, execute({ to, crash }) {
          appendFileSync("ledger.txt", to + "\\n");
          if (crash) process.kill(process.pid, "SIGKILL");
          return { paid: to };
        } });
        ctx.tool({ name: "nap", description: "Sleep.", input, effect: "read", execute({ ms }, { signal }) {
          console.log("napping");
          return sleep(ms, "rested", { signal });
        } });
      };
      export default { plugins: [{ id: "bank", setup }], ...${JSON.stringify(options)} };`,
    "ledger.txt": "",
    "pay.js": 'return await tools.pay({ to: "ann" });',
    "three.js": `const settled = await Promise.allSettled(["ann", "bob", "cy"].map((to) => tools.pay({ to })));
      return settled.map((one) => one.value?.paid ?? one.reason.message).join("|");`,
  };
}

/** The first command that the text offers with these words in it. */
export function offered(text: string, words: string): string {
  const line = text.split("\n").find((candidate) => /^\s*postern /.test(candidate) && candidate.includes(words));
  if (!line) throw new Error(`No command with "${words}" in:\n${text}`);
  return line.trim();
}
