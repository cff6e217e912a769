import { type NatsPlugin, nats } from "@postern/nats";
import { escapeLine } from "@postern/protocol";
import { refuseStrayBusFlags, storePluginOf } from "../../admin.ts";
import { type BusFlags, loginAs } from "../../bus.ts";
import { loadConfig } from "../../config/load.ts";
import { EXIT, UsageError } from "../../exit.ts";
import { count } from "../../terminal/layout.ts";
import { note, print } from "../../terminal/print.ts";

export async function move(flags: BusFlags): Promise<number> {
  refuseStrayBusFlags(flags);
  const config = await loadConfig(flags, { plugins: false });
  const plugin: NatsPlugin | undefined =
    flags.nats === undefined
      ? await storePluginOf(config)
      : nats({ ...(await loginAs("kernel", flags)), cluster: true });
  if (plugin?.moveFolder === undefined) {
    throw new UsageError("There is no cluster. Name its servers with --nats, or add nats({ servers, cluster: true }).");
  }
  const { dataDir } = config.options;
  const warn = (problem: string): void => note(`warning: ${escapeLine(problem)}`);
  const { runs, unfinished, clashes } = await plugin.moveFolder(dataDir, warn);
  for (const { space, key } of clashes) warn(`The cluster keeps its own value for "${key}" in ${space}.`);
  print(`Moved ${count(runs, "run")} (${unfinished} unfinished) from ${escapeLine(dataDir)} into the cluster.`);
  return EXIT.ok;
}
