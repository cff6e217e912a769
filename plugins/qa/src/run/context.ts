import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { type Gateway, startGateway } from "../lanes/serve.ts";
import { runCommand, startService } from "../services/commands.ts";
import { compose } from "../services/compose.ts";
import { waitForHealth } from "../services/health.ts";
import { choosePort } from "../services/ports.ts";
import type { LaneContext } from "../types.ts";
import type { Cleanups } from "./cleanups.ts";
import type { Output } from "./output.ts";

type Given = Pick<LaneContext, "settings" | "provider" | "credentials" | "signal" | "observe">;

/** The services, tied to one run: they work in its repository, end with it, and write to its log. */
export function createContext(
  given: Given,
  output: Output,
  cleanups: Cleanups,
): { qa: LaneContext; gateways: readonly Gateway[] } {
  const gateways: Gateway[] = [];
  let tempRoot: string | undefined;
  const inRepo = (cwd = "."): string => resolve(given.settings.repoRoot, cwd);
  const bounded = (own: AbortSignal | undefined): AbortSignal =>
    AbortSignal.any([cleanups.signal ?? given.signal, ...(own ? [own] : [])]);

  const qa: LaneContext = {
    ...given,
    log(text) {
      output.mark(text);
      output.say(text);
    },
    note: (text) => void output.notes.push(text),
    conceal: (secret) => output.conceal(secret),
    defer: (name, cleanup) => cleanups.add(name, cleanup),
    tempFolder() {
      tempRoot ??= makeTempRoot(cleanups);
      return mkdtempSync(join(tempRoot, "folder-"));
    },
    port: choosePort,
    waitForHealth: (url, { logs = output.file, signal, timeoutMs } = {}) =>
      waitForHealth(url, { logs, timeoutMs, signal: bounded(signal) }),
    run(file, args = [], options = {}) {
      output.trace(`$ ${[file, ...args].join(" ")}`);
      return runCommand(file, args, { ...options, cwd: inRepo(options.cwd), signal: bounded(options.signal) });
    },
    spawn(name, file, args = [], { cwd, env } = {}) {
      bounded(undefined).throwIfAborted();
      const onLine = (line: string): void => output.trace(`[${name}] ${line}`);
      const service = startService(name, file, args, { cwd: inRepo(cwd), env, onLine });
      const label = `${name} (process ${service.pid})`;
      output.mark(`started ${label}`);
      qa.defer(label, async () => {
        await service.stop();
        if (service.died.aborted) throw new Error("It had ended by itself", { cause: service.died.reason });
      });
      return service;
    },
    compose(options) {
      const project = compose({ ...options, file: resolve(inRepo(options.cwd), options.file) }, qa.run);
      return {
        ...project,
        up() {
          // First, because an `up` that fails leaves containers too.
          qa.defer(`the Compose project of ${options.file}`, project.down);
          return project.up();
        },
      };
    },
    async startGateway(options) {
      const gateway = await startGateway(qa, options);
      gateways.push(gateway);
      return gateway;
    },
  };
  return { qa, gateways };
}

/** It holds tokens, so it goes even if the process exits before the run's clean-up. */
function makeTempRoot(cleanups: Cleanups): string {
  const root = mkdtempSync(join(tmpdir(), "postern-qa-"));
  const remove = (): void => {
    process.off("exit", remove);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on("exit", remove);
  cleanups.add(root, remove);
  return root;
}
