import type { Command } from "commander";
import { lazily, onBus } from "../../flags.ts";

export function declareCluster(program: Command): void {
  const cluster = program.command("cluster").description("look after a cluster of kernels");
  onBus(cluster.command("move"), "the cluster's NATS servers, in place of the config's")
    .description("move the data folder into the cluster, paused executions included")
    .action(lazily(() => import("./move.ts"), "move"));
}
