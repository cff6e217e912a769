import type { Lane, Settings } from "@postern/qa/host";
import { type Command, InvalidArgumentError, Option } from "commander";
import { collect } from "../../flags.ts";

export interface LaneFlags extends Partial<Settings> {
  scenario?: string[];
  profile?: string;
  listScenarios?: boolean;
}

const OPTIONAL = {
  "list-scenarios": "list the selected scenarios and the lane's coverage, and run nothing",
  "fail-fast": "skip the remaining scenarios once one fails",
  "allow-failures": "exit with 0 even if scenarios fail",
};

function notBlank(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It must not be blank.");
  return value;
}

/** A flag that the lane does not offer is unknown to its command. */
export function declareLane(program: Command, lane: Lane): Command {
  const command = program
    .command(lane.name)
    .description(lane.description)
    .option("--repo-root <folder>", "where the config is, commands run and relative paths start (default: here)")
    .option("--output-dir <folder>", "for the reports (default: qa-reports/<lane>-<time>)", notBlank)
    .addOption(
      new Option("--provider-mode <mode>", "the kind of model").choices(["scripted", "live"]).default("scripted"),
    )
    .option(
      "--model <name>",
      "the model (default: scripted-stand-in; live, OPENAI_MODEL or the agent's default)",
      notBlank,
    )
    .option("--alt-model <name>", "the model after a restart (default: the same)", notBlank)
    .option("--scenario <id>", "run this scenario; repeatable (default: all)", collect)
    .option("--fast", "run the scenarios side by side")
    .option("--sut-account <name>", "the account under test, which group messages mention", notBlank, "sut");
  for (const [flag, meaning] of Object.entries(OPTIONAL)) {
    if (lane.offers?.some((offered) => offered === flag) ?? true) command.option(`--${flag}`, meaning);
  }
  const offer = (flags: string, meaning: string, names: readonly string[], fallback?: string): void => {
    if (names.length > 0) command.addOption(new Option(flags, meaning).choices(names).default(fallback));
  };
  const [sources, roles] = [Object.keys(lane.credentials?.sources ?? {}), lane.credentials?.roles ?? []];
  offer("--profile <name>", "run this set of scenarios", Object.keys(lane.profiles ?? {}));
  offer("--credential-source <name>", "where the credentials come from", sources, sources[0]);
  offer("--credential-role <name>", "whose credentials to use", roles, roles[0]);
  return command;
}
