import { existsSync, readFileSync } from "node:fs";
import type { ExecResult, Kernel, WaitingResult } from "@postern/kernel";
import { codeOf, messageOf, toJson, unknownCallsOf } from "@postern/protocol";
import { isUnknownExecution, ownerOf } from "../admin.ts";
import { type ConfigFlags, loadConfig } from "../config/load.ts";
import { decodeText } from "../decode.ts";
import { EXIT, UsageError } from "../exit.ts";
import { catchInterrupts } from "../interrupt.ts";
import { allowing, withKernel } from "../kernels.ts";
import { commandLine } from "../terminal/command-line.ts";
import { note, print } from "../terminal/print.ts";
import type { Prompt } from "../terminal/prompt.ts";
import { describeFailure, printOutput, printValue, type Script } from "../terminal/result.ts";
import { describeStandstill } from "../terminal/standstill.ts";

interface RunFlags extends ConfigFlags {
  json?: boolean;
  session?: string;
  principal?: string;
  allow?: string[];
  idempotencyKey?: string;
  resume?: string;
  preview?: boolean;
  repairs?: string;
}

export async function run(flags: RunFlags, file: string | undefined): Promise<number> {
  if ((file === undefined) === (flags.resume === undefined)) {
    throw new UsageError("Give one of: a script file, - for standard input, or --resume <executionId>.");
  }
  if (flags.resume !== undefined && (flags.preview || flags.repairs !== undefined))
    throw new UsageError("--preview and --repairs go with a script, not with --resume.");
  const script = file === undefined ? undefined : await readScript(file);
  const { options } = await loadConfig(flags);
  if (!script && !existsSync(options.dataDir)) {
    throw new UsageError(`There is nothing to resume: there is no data folder at ${options.dataDir}.`);
  }
  const policy = flags.allow ? allowing(options.policy, flags.allow) : options.policy;

  return withKernel({ ...options, policy, resume: false }, async (kernel) => {
    const signal = catchInterrupts();
    const request = { ...ownerOf(flags), signal };
    const { idempotencyKey, preview, repairs } = flags;
    requirePlugin(kernel, "preview", preview, "preview");
    requirePlugin(kernel, "repairs", repairs, "repair");
    const first = script
      ? await kernel.exec({ ...request, code: script.code, idempotencyKey, preview, repairs })
      : await kernel.wait({ ...request, executionId: flags.resume as string });
    const result = await carryOn(kernel, first, { signal, stdinUsed: file === "-", quiet: flags.json === true });

    if (flags.json) print(toJson(result));
    if (result.status === "waiting") {
      note(await describeWait(kernel, result, flags, options.dataDir));
      return EXIT.waiting;
    }
    if (result.status === "completed") {
      if (!flags.json) printValue(result);
      return EXIT.ok;
    }
    if (!flags.json) note(describeFailure(result, script));
    if (
      !flags.json &&
      result.effects.some(({ status }) => status === "done") &&
      kernel.inspect().execOptions.includes("repairs")
    ) {
      const repair = commandLine(
        flags,
        "run",
        "--repairs",
        result.executionId,
        ...keptFlags(flags),
        file ?? "script.ts",
      );
      note(`\nCorrect the script, then run it without repeating these writes:\n  ${repair}`);
    }
    if (!script && (await isUnknownExecution(kernel, result))) return EXIT.usage;
    return signal.aborted ? signal.reason : EXIT.failed;
  });
}

function requirePlugin(kernel: Kernel, option: string, given: unknown, plugin: string): void {
  if (given === undefined || kernel.inspect().execOptions.includes(option)) return;
  throw new UsageError(`--${option} needs a plugin. Add ${plugin}() from "postern/${plugin}" to the config's plugins.`);
}

async function readScript(file: string): Promise<Script> {
  const name = file === "-" ? "<stdin>" : file;
  let bytes: Uint8Array;
  try {
    bytes = file === "-" ? Buffer.concat(await process.stdin.toArray()) : readFileSync(file);
  } catch (cause) {
    const why = codeOf(cause) === "ENOENT" ? "there is no such file." : messageOf(cause);
    throw new UsageError(`Cannot read ${name}: ${why}`, { cause });
  }
  return { name, code: decodeText(bytes, name) };
}

/** Waits and asks until the execution ends, or needs a person who is not at this terminal. */
async function carryOn(
  kernel: Kernel,
  first: ExecResult,
  { signal, stdinUsed, quiet }: { signal: AbortSignal; stdinUsed: boolean; quiet: boolean },
): Promise<ExecResult> {
  const { executionId } = first;
  let prompt: Prompt | undefined;
  let staying = true;
  let shown = 0;
  try {
    for (let result = first; ;) {
      // Each result repeats the output so far.
      if (!quiet) printOutput(result.output.slice(shown));
      shown = Math.max(shown, result.output.length);
      if (result.status !== "waiting") return result;
      if (signal.aborted) {
        result = await kernel.cancel({ executionId });
        if (result.status === "waiting") return result;
        continue;
      }
      if (result.parked !== undefined) return result;
      if (result.reason === "approval" || result.reason === "outcome_unknown") {
        if (!staying || result.approvals.length === 0) return result;
        prompt ??= (await import("../terminal/prompt.ts")).openPrompt(stdinUsed, signal);
        if (!prompt) return result;
        staying = await (await import("./ask.ts")).askForEach(kernel.approvals, result.approvals, prompt);
      }
      result = await kernel.wait({ executionId, signal });
    }
  } finally {
    prompt?.close();
  }
}

async function describeWait(kernel: Kernel, result: WaitingResult, flags: RunFlags, dataDir: string): Promise<string> {
  const unresolved = await unknownCallsOf(result, kernel.approvals);
  const resume = commandLine(flags, "run", "--resume", result.executionId, ...keptFlags(flags));
  return describeStandstill("script", { ...result, unresolved }, { flags, dataDir, resume });
}

function keptFlags({ allow = [], json, session, principal }: RunFlags): string[] {
  const owner = Object.entries({ session, principal }).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []));
  return [...owner, ...allow.flatMap((glob) => ["--allow", glob]), ...(json ? ["--json"] : [])];
}
