import type { Command } from "commander";
import { lazily, onBus, wholeNumber } from "../../flags.ts";

export function declareServe(program: Command): void {
  onBus(program.command("serve"), "serve over this NATS server; local starts one, with generated credentials")
    .description("keep a kernel running until it is interrupted")
    .option("--nats-port <port>", "with --nats local (default: that of the last start, or a free one)", wholeNumber(1))
    .action(lazily(() => import("./serve.ts"), "serve"));
}
