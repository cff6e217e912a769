import { PosternError } from "@postern/protocol";
import { Sandbox } from "@postern/sandbox";
import { createApprovals } from "./approvals/approvals.ts";
import { findInterrupted } from "./approvals/unknown-outcomes.ts";
import { Catalog } from "./catalog/catalog.ts";
import { warnOfIdlePatterns } from "./catalog/policy-lint.ts";
import { type View, Views } from "./catalog/views.ts";
import type { Core } from "./core.ts";
import { describeCatalog, modelTools } from "./discovery/describe.ts";
import { EventTypes } from "./events/event-types.ts";
import { EventFeed } from "./events/feed.ts";
import { Driver } from "./executions/driver.ts";
import { createExecutions } from "./executions/records.ts";
import { createRequests } from "./executions/requests.ts";
import { Waiting } from "./executions/waiting.ts";
import { belongsTo, RunLogs } from "./journal/run-logs.ts";
import { readOptions, type Settings } from "./options.ts";
import { ExecOptionRegistry } from "./plugins/exec-options.ts";
import { HookRegistry } from "./plugins/hooks.ts";
import { PluginHost } from "./plugins/host.ts";
import { lazyLogger } from "./plugins/logger.ts";
import { withDefaultOwner } from "./runs/moves.ts";
import { createRuns } from "./runs/runs.ts";
import { openStore } from "./store/open.ts";
import type { Kernel, KernelOptions, RunFilter } from "./types.ts";

export async function createKernel(options: KernelOptions = {}): Promise<Kernel> {
  if (Number.parseInt(process.versions.node, 10) < 26) {
    throw new PosternError("unsupported", `Postern needs Node 26 or later, and this is Node ${process.versions.node}.`);
  }
  const settings = readOptions(options);
  const core = await createCore(settings);
  const { store, logs, sandbox, views, feed } = core;
  const driver = new Driver(core);
  const approvals = createApprovals(core);
  const waiting = new Waiting(core, driver, approvals);
  const plugins = new PluginHost(core, () => kernel, settings.privatePaths);
  let closing: Promise<void> | undefined;
  let takesRequests = true;
  let storeIsOpen = true;

  /** The same functions, which refuse once `isOpen` says no. */
  function guarded<Api extends object>(api: Api, isOpen: () => boolean): NoInfer<Api> {
    const entries = Object.entries(api).map(([name, run]: [string, (...args: unknown[]) => unknown]) => [
      name,
      (...args: unknown[]) => (isOpen() ? run(...args) : Promise.reject(closed())),
    ]);
    return Object.fromEntries(entries) as Api;
  }

  async function viewOf(caller: RunFilter = {}): Promise<View> {
    const run = caller.runId === undefined ? undefined : await store.run(caller.runId);
    const own = belongsTo(run, caller) ? run : undefined;
    const whole = { ...withDefaultOwner(own ?? caller), runId: caller.runId };
    await views.prepare(whole);
    return views.resolve(whole, own?.tools);
  }

  /** Plugins unload after the last event is stored and before the store closes, so they can still pass it on. */
  async function close(): Promise<void> {
    if (core.hooks.lists.drain.length > 0) await plugins.drain();
    takesRequests = false;
    await driver.close();
    await logs.flush();
    waiting.close();
    await plugins.unloadAll();
    const lost = await logs.flush();
    storeIsOpen = false;
    feed.close();
    await Promise.all([sandbox.close(), store.close()]);
    if (lost.length > 0)
      core.logger().error({ err: lost[0], runs: lost.length }, "The kernel closed with records unstored.");
  }

  const kernel: Kernel = {
    ...guarded(
      {
        ...createRequests(core, driver, waiting),
        modelTools: async ({ namespaces = true, ...caller }: RunFilter & { namespaces?: boolean } = {}) => {
          const view = await viewOf(caller);
          return modelTools(namespaces ? view : { ...view, scopes: [] }, core.execOptions.schemas);
        },
        describe: async (caller?: RunFilter) => describeCatalog(await viewOf(caller), views),
        load: plugins.load.bind(plugins),
        unload: plugins.unload.bind(plugins),
      },
      () => takesRequests,
    ),
    approvals: guarded(approvals, () => storeIsOpen),
    executions: guarded(createExecutions(core), () => takesRequests),
    runs: guarded(createRuns(core), () => storeIsOpen),
    events: {
      ...guarded({ list: feed.list.bind(feed), emit: feed.emit.bind(feed) }, () => storeIsOpen),
      follow(filter) {
        if (!storeIsOpen) throw closed();
        return feed.follow(filter);
      },
    },
    inspect: () => plugins.inspect(),
    commands: () => [...plugins.shared.commands.values()].map(({ value }) => value),
    close: () => (closing ??= close()),
  };

  try {
    // The sandbox takes longest to start, so it starts first.
    if (settings.resume) sandbox.shared();
    await plugins.loadAll(settings.plugins, settings.config);
  } catch (error) {
    await kernel.close();
    throw error;
  }
  warnOfIdlePatterns(core);
  if (settings.resume) {
    // A run that cannot be read is reported by the driver, which meets it next.
    await findInterrupted(core, (log) => driver.keepForSweep(log)).catch(() => {});
    await plugins.recover();
    driver.resumeStored();
  }
  return kernel;
}

async function createCore(settings: Settings): Promise<Core> {
  const { limits, policy = {}, logger: given, resume } = settings;
  const concealed: string[] = [];
  const logger = lazyLogger(given, concealed);
  const store = await openStore(settings, logger);
  const logs = new RunLogs(store);
  const catalog = new Catalog();
  const hooks = new HookRegistry(logger);
  const eventTypes = new EventTypes();
  const views = new Views(catalog, hooks, policy, limits.hookTimeoutMs);
  const feed = new EventFeed(logs, eventTypes, concealed);
  const sandbox = new Sandbox(limits);
  sandbox.onLoss = (cause, detail) => logger().info({ cause, detail }, "The sandbox process was lost.");
  return {
    limits,
    resumes: resume,
    policy,
    concealed,
    logger,
    store,
    logs,
    catalog,
    hooks,
    eventTypes,
    views,
    feed,
    execOptions: new ExecOptionRegistry(),
    sandbox,
  };
}

function closed(): PosternError {
  return new PosternError("closed", "The kernel is closed.");
}
