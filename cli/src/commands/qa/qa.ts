import { resolve } from "node:path";
import { BUILT_IN_LANES, type Lane, laneFinder, loadQa, type QaKit } from "@postern/qa/host";
import { Command } from "commander";
import { type ConfigFlags, loadConfig } from "../../config/load.ts";
import { EXIT, UsageError } from "../../exit.ts";
import { catchInterrupts } from "../../interrupt.ts";
import { inMemory, withKernel } from "../../kernels.ts";
import { table } from "../../terminal/layout.ts";
import { note, print } from "../../terminal/print.ts";
import { declareLane, type LaneFlags } from "./lane-flags.ts";

export async function qa(flags: ConfigFlags, args: string[]): Promise<number> {
  const kit = await loadQa();
  if (!kit) throw new UsageError("The QA kit is not part of this installation of Postern.");
  if (flags.dataDir !== undefined) throw new UsageError("--data-dir does not go with qa: a lane has its own data.");
  const config = flags.config === undefined ? undefined : resolve(flags.config);
  const early = new Command().exitOverride().option("--repo-root <folder>");
  const rest = early.parseOptions(args);
  process.chdir(kit.findRepoRoot(early.opts().repoRoot));
  const line = [...rest.operands, ...rest.unknown];

  // The built-in lanes need nothing of the config, whose plugins may start servers or fail to load.
  if (BUILT_IN_LANES.includes(line[0] ?? "")) return dispatch(kit, kit.builtInLanes, line);
  const { options } = await loadConfig({ config });
  const finder = laneFinder();
  const plugins = [...(options.plugins ?? []), finder];
  return withKernel(inMemory({ ...options, plugins }), () =>
    dispatch(kit, [...kit.builtInLanes, ...finder.lanes()], line),
  );
}

async function dispatch(kit: QaKit, lanes: readonly Lane[], line: string[]): Promise<number> {
  const program = new Command("postern qa")
    .description("prove that a chat transport works")
    .usage("<lane> [options]")
    .commandsGroup("Lanes:")
    .helpCommand(false)
    .exitOverride()
    .on("command:*", ([name]: string[]) => {
      throw new UsageError(`There is no lane "${name}". The lanes are: ${lanes.map((it) => it.name).join(", ")}.`);
    });
  let code: number = EXIT.ok;
  for (const lane of lanes) {
    kit.scenariosOf(lane);
    declareLane(program, lane).action(async (flags: LaneFlags) => {
      code = await (flags.listScenarios ? list : run)(kit, lane, flags);
    });
  }
  await program.parseAsync(line.length > 0 ? line : ["--help"], { from: "user" });
  return code;
}

function list(kit: QaKit, lane: Lane, { scenario, profile }: LaneFlags): number {
  const { alwaysOn, coverage } = kit.scenariosOf(lane);
  const rows = kit.selectScenarios(lane, scenario, profile).map((it) => {
    const traits = [
      it.standardId && (kit.BASELINE_IDS.includes(it.standardId) ? "baseline" : "standard"),
      it.standardId && it.standardId !== it.id && `as ${it.standardId}`,
      alwaysOn.includes(it) && "always on",
    ];
    return [it.id, it.title, `${it.timeoutMs / 1000} s`, traits.filter(Boolean).join(", ")];
  });
  print(table(rows));
  print(kit.describeCoverage(coverage));
  return EXIT.ok;
}

async function run(kit: QaKit, lane: Lane, { scenario, ...flags }: LaneFlags): Promise<number> {
  const interrupted = catchInterrupts();
  // A driver's stray error must not skip the clean-up and the reports.
  const crashed = new AbortController();
  process.on("uncaughtException", (error) => crashed.abort(new Error(`Uncaught error: ${error?.stack ?? error}`)));
  process.on("SIGHUP", () => crashed.abort(new Error("The terminal was closed.")));
  const signal = AbortSignal.any([interrupted, crashed.signal]);
  // Node ignores this signal, but execa's clean-up would die of it. A log past the file size limit must be reported.
  process.on("SIGXFSZ", () => {});
  const onEarlyExit = (): void => {
    note("error: The process exited before the run ended, so there are no reports.");
    process.exitCode ||= EXIT.failed;
  };
  process.on("exit", onEarlyExit);
  const { ok } = await kit
    .runLane(lane, { ...flags, scenarios: scenario, signal, onOutput: print })
    .finally(() => process.off("exit", onEarlyExit));
  if (interrupted.aborted) return interrupted.reason;
  return ok && !crashed.signal.aborted ? EXIT.ok : EXIT.failed;
}
