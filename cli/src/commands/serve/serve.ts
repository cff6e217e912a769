import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import type { KernelOptions } from "@postern/kernel";
import { type BusOptions, type LocalServer, nats, ROLES, startLocalServer } from "@postern/nats";
import { escapeLine, messageOf } from "@postern/protocol";
import { refuseStrayBusFlags } from "../../admin.ts";
import { type BusFlags, busOptions, localServerFolder } from "../../bus.ts";
import { type Config, loadConfig } from "../../config/load.ts";
import { EXIT, UsageError } from "../../exit.ts";
import { catchInterrupts } from "../../interrupt.ts";
import { withKernel } from "../../kernels.ts";
import { note, print } from "../../terminal/print.ts";
import { announce, mentionMissingModel } from "./announce.ts";
import { type GatewayFlags, withGateway } from "./plugins.ts";

interface ServeFlags extends BusFlags, GatewayFlags {
  natsPort?: number;
  cluster?: boolean;
}

export async function serve(flags: ServeFlags): Promise<number> {
  if (flags.natsPort !== undefined && flags.nats !== "local")
    throw new UsageError("--nats-port goes with --nats local.");
  if (flags.cluster && flags.nats === undefined) throw new UsageError("--cluster goes with --nats.");
  refuseStrayBusFlags(flags);
  const interrupted = catchInterrupts();
  const { options: configured } = await loadConfig(flags);
  const { options, gateway } = withGateway(configured, flags);
  const local = flags.nats === "local" ? await startServer(options, flags) : undefined;
  try {
    const bus = local
      ? { servers: local.urls.kernel, prefix: flags.natsPrefix }
      : flags.nats !== undefined && busOptions(flags.nats, flags);
    const served = bus ? withBus(options, bus, flags) : options;
    await withKernel({ ...served, resume: true }, async () => {
      announce(gateway, options.dataDir);
      mentionMissingModel(served.plugins ?? []);
      const store = served.plugins?.some(({ openStore }) => openStore) ? "the cluster" : escapeLine(options.dataDir);
      print(`Serving ${store}. Stop with Ctrl-C.`);
      if (!interrupted.aborted) await once(interrupted, "abort");
    });
  } finally {
    await local?.stop();
  }
  return EXIT.ok;
}

/** The command line's bus takes the place of the config's. A cluster stays one, or its runs would go to a folder. */
function withBus({ plugins = [], ...options }: KernelOptions, bus: BusOptions, flags: ServeFlags): KernelOptions {
  const configured = plugins.find((plugin) => plugin?.id === "nats");
  const cluster = flags.cluster === true || configured?.openStore !== undefined;
  return {
    ...options,
    plugins: [nats({ ...bus, ...(cluster && { cluster }) }), ...plugins.filter((plugin) => plugin?.id !== "nats")],
  };
}

async function startServer({ dataDir, limits, logger }: Config["options"], flags: ServeFlags): Promise<LocalServer> {
  const folder = localServerFolder(dataDir);
  // The kernel makes a data folder private only while nothing else is in it. One that was moved no longer opens.
  if (!existsSync(dataDir) || readdirSync(dataDir).length === 0) {
    await withKernel({ dataDir, limits, logger, resume: false }, async () => {});
  }
  const server = await startLocalServer({
    folder,
    port: flags.natsPort,
    prefix: flags.natsPrefix,
    onProblem: (problem) => note(`warning: ${escapeLine(problem)}`),
  }).catch((cause: unknown) => {
    throw new UsageError(messageOf(cause), { cause });
  });
  print(`NATS is on ${server.url}. Each role's URL, with its credentials, is in ${escapeLine(folder)}:`);
  print(`  ${ROLES.map((role) => `${role}.url`).join(", ")}`);
  return server;
}
