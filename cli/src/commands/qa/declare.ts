import type { Command } from "commander";

export function declareQa(_program: Command): void {}
