import type { Command } from "commander";
import { lazily } from "../../flags.ts";

/** The lanes come from the config, so all after `qa` is parsed once they are known. */
export function declareQa(program: Command): void {
  program
    .command("qa")
    .description("prove that a chat transport works; with no lane, list the lanes")
    .usage("<lane> [options]")
    .argument("[lane...]", "gateway, nats or a plugin's; postern qa <lane> --help lists its options")
    .helpOption(false)
    .allowUnknownOption()
    .action(lazily(() => import("./qa.ts"), "qa"));
}
