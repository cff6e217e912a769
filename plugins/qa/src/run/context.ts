import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "@postern/protocol";
import { startGateway } from "../lanes/serve.ts";
import { runCommand, startService } from "../services/commands.ts";
import { compose } from "../services/compose.ts";
import { waitForHealth } from "../services/health.ts";
import { choosePort } from "../services/ports.ts";
import type { LaneContext } from "../types.ts";
import type { Cleanups } from "./cleanups.ts";
import type { Output } from "./output.ts";

type Given = Pick<LaneContext, "settings" | "provider" | "credentials" | "signal" | "observe">;

/** The services, tied to one run: they work in its repository, end with it, and write to its log. */
export function createContext(given: Given, output: Output, cleanups: Cleanups): LaneContext {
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
      const folder = mkdtempSync(join(tmpdir(), "postern-qa-"));
      qa.defer(folder, () => rm(folder, { recursive: true, force: true }));
      return folder;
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
      output.mark(`started ${name} (process ${service.pid})`);
      qa.defer(name, async () => {
        await service.stop();
        if (service.died.aborted) throw new Error(`It had ended by itself. ${messageOf(service.died.reason)}`);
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
    startGateway: (options) => startGateway(qa, options),
  };
  return qa;
}
