import type { Command } from "commander";

export function declareCluster(_program: Command): void {}
