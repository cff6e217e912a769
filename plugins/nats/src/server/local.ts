import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, PosternError } from "@postern/protocol";
import { dial } from "../wire/dial.ts";
import { loginFrom } from "../wire/login.ts";
import { pause } from "../wire/pause.ts";
import { findNatsServer } from "./binary.ts";
import { HOST, localUrl, localUsers, writeLogins } from "./logins.ts";
import { accountsConfig, type Role } from "./permissions.ts";
import { type ServerProcess, spawnServer } from "./process.ts";

const FIRST_RESTART_MS = 100;
const LONGEST_RESTART_MS = 5000;

export interface LocalServerOptions {
  /** For the server's configuration, its streams and the credentials. Only its owner can read it. */
  folder: string;
  /** When left out, the port of the last start in this folder, or a free one. */
  port?: number | undefined;
  prefix?: string | undefined;
  binary?: string | undefined;
  /** Is told when the server has ended by itself, or cannot be started again. */
  onProblem?(problem: string): void;
}

export interface LocalServer {
  /** Without credentials. */
  readonly url: string;
  /** With each role's credentials. */
  readonly urls: Record<Role, string>;
  readonly pid: number;
  stop(): Promise<void>;
}

/** Starts a server on loopback with a user for each role, and starts it again whenever it ends. */
export async function startLocalServer(options: LocalServerOptions): Promise<LocalServer> {
  const { binary = findNatsServer(), prefix, onProblem } = options;
  if (binary === undefined) {
    const advice = "Install nats-server 2.9.10 or later, or set POSTERN_NATS_SERVER to its path.";
    throw new PosternError("missing_dependency", `There is no nats-server on PATH. ${advice}`);
  }
  const folder = resolve(options.folder);
  const earlier = localUrl(folder, "observer");
  await assertNotRunning(earlier, folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
  writeFileSync(join(folder, ".gitignore"), "*\n");
  const users = localUsers(folder);
  const config = join(folder, "server.conf");
  writeFileSync(config, accountsConfig(users, prefix), { mode: 0o600 });
  const start = (port: number): Promise<ServerProcess> =>
    spawnServer(binary, [
      "--config",
      config,
      "--addr",
      HOST,
      "--port",
      `${port}`,
      "--jetstream",
      "--store_dir",
      folder,
    ]);

  let server = await start((options.port ?? Number(URL.parse(earlier ?? "")?.port)) || -1);
  const { port } = server;
  const stopping = new AbortController();

  async function supervise({ signal }: AbortController): Promise<void> {
    for (let delayMs = FIRST_RESTART_MS, how = await server.ended; !signal.aborted;) {
      onProblem?.(`The local NATS server ended (${how}), and is being started again.`);
      await pause(delayMs, signal);
      if (signal.aborted) return;
      const startedAt = Date.now();
      try {
        server = await start(port);
        if (signal.aborted) return server.stop();
        how = await server.ended;
      } catch (error) {
        how = messageOf(error);
      }
      const lasted = Date.now() - startedAt > LONGEST_RESTART_MS;
      delayMs = lasted ? FIRST_RESTART_MS : Math.min(delayMs * 2, LONGEST_RESTART_MS);
    }
  }
  const supervising = supervise(stopping);

  return {
    url: `nats://${HOST}:${port}`,
    urls: writeLogins(folder, users, port),
    get pid() {
      return server.pid;
    },
    async stop() {
      stopping.abort();
      await Promise.all([server.stop(), supervising]);
    },
  };
}

/** A second server would open the first one's streams before it found the port taken. */
async function assertNotRunning(url: string | undefined, folder: string): Promise<void> {
  const nc = url && (await dial({ ...loginFrom({ servers: url }), reconnect: false }).catch(() => undefined));
  if (!nc) return;
  await nc.close();
  throw new PosternError("conflict", `A NATS server is running on ${folder} already. Stop it first.`);
}
