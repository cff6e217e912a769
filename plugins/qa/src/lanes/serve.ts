import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ChatOptions } from "@postern/chat";
import { userIdOf } from "@postern/protocol/chat";
import type { Service } from "../services/commands.ts";
import type { LaneContext, Sender } from "../types.ts";

export interface GatewayOptions {
  /** Laid over the chat's options, as for `allowedSenders` that name accounts of a real platform. */
  chat?: ChatOptions;
  /** The surface whose token to give. "default" when left out. */
  surface?: string | undefined;
  /** The token for that surface. The gateway generates one when left out. */
  token?: string | undefined;
  /** The options of `nats()`, to serve chat over NATS too. */
  nats?: object;
}

export interface Gateway {
  /** Such as "http://127.0.0.1:40123". It stays the same after a restart, as does the token. */
  readonly url: string;
  readonly token: string;
  /** That of its latest process. */
  readonly pid: number | undefined;
  /** The user ids of the two senders. The member alone is on the allowlist. */
  readonly users: Readonly<Record<Sender, string>>;
  /** Ends the process, and starts another on the same data folder, with the alternative model. */
  restart(): Promise<void>;
  /** For a scenario about an outage. `restart` brings it back. */
  stop(): Promise<void>;
}

const PLATFORM = "qa";

export async function startGateway(qa: LaneContext, options: GatewayOptions = {}): Promise<Gateway> {
  const { surface = "default", token, nats } = options;
  const { model, altModel, sutAccount } = qa.settings;
  const folder = qa.tempFolder();
  const port = await qa.port();
  const url = `http://127.0.0.1:${port}`;
  const users = { member: userIdOf(PLATFORM, "member"), stranger: userIdOf(PLATFORM, "stranger") };
  const chat: ChatOptions = {
    agents: { default: { names: [sutAccount] } },
    allowedSenders: [users.member],
    ...(surface !== "default" && { surfaces: { [surface]: { platforms: [PLATFORM] } } }),
    ...options.chat,
  };
  const gateway = { ...(token !== undefined && { tokens: { [surface]: token } }) };

  async function start(model: string): Promise<Service> {
    const plugins = { ...(nats && { nats }), agent: { ...qa.provider, model }, chat, gateway };
    writeFileSync(join(folder, "postern.config.mjs"), configOf(plugins));
    const args = [findCommand(), "serve", "--port", `${port}`];
    const service = qa.spawn("gateway", process.execPath, args, { cwd: folder });
    await qa.waitForHealth(`${url}/readyz`, { signal: service.died });
    return service;
  }

  let service = await start(model);
  const issued = readFileSync(join(folder, ".postern", "gateway", `${surface}.token`), "utf8").trim();
  qa.conceal(issued);
  return {
    url,
    token: issued,
    get pid() {
      return service.pid;
    },
    users,
    stop: () => service.stop(),
    async restart() {
      service.died.throwIfAborted();
      await service.stop();
      service = await start(altModel);
    },
  };
}

function configOf(plugins: Record<string, object>): string {
  const entries = Object.entries(plugins);
  return [
    ...entries.map(([name]) => `import { ${name} } from "postern/${name}";`),
    "// Standard input ends when the run's process does, even if that is killed.",
    'process.stdin.on("end", () => process.kill(process.pid, "SIGTERM")).resume();',
    `export default { plugins: [${entries.map(([name, options]) => `${name}(${JSON.stringify(options)})`)}] };`,
  ].join("\n");
}

function findCommand(): string {
  const manifest = new URL(import.meta.resolve("postern/package.json"));
  return fileURLToPath(new URL(JSON.parse(readFileSync(manifest, "utf8")).bin.postern, manifest));
}
