import type { Command } from "commander";
import { lazily, onBus, wholeNumber } from "../../flags.ts";

export function declareServe(program: Command): void {
  onBus(program.command("serve"), "serve over this NATS server; local starts one, with generated credentials")
    .description("serve the chat gateway and the console, and carry runs on, until interrupted")
    .option("--port <port>", "0 takes a free one (default: 7678, or a free one if that is taken)", wholeNumber(0))
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--new-tokens", "replace the generated tokens")
    .option("--nats-port <port>", "with --nats local (default: that of the last start, or a free one)", wholeNumber(1))
    .option("--cluster", "with --nats: keep runs in JetStream, together with other kernels")
    .action(lazily(() => import("./serve.ts"), "serve"));
}
