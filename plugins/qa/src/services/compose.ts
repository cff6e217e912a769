import { randomUUID } from "node:crypto";
import { isFields, shellQuote } from "@postern/protocol";
import { type Command, type CommandOptions, runCommand } from "./commands.ts";
import { poll, type WaitOptions } from "./health.ts";

export interface ComposeOptions extends Pick<CommandOptions, "cwd" | "env"> {
  file: string;
  /** A new name when left out. Only such a project loses its volumes on `down`. */
  project?: string;
  /** The executable. `docker` when left out. */
  docker?: string;
}

export interface Compose {
  up(): Promise<void>;
  down(): Promise<void>;
  /** Resolves when each container of the service is healthy, or runs and has no health check. */
  waitFor(service: string, options?: Pick<WaitOptions, "timeoutMs">): Promise<void>;
  /** The address at which the container's port is published, or else the container's own. */
  url(service: string, port: number, scheme?: string): Promise<string>;
}

/** What is read of a row of `docker compose ps`. */
interface Container {
  ID?: string;
  Service?: string;
  State?: string;
  Health?: string;
  ExitCode?: number;
  Publishers?: { URL?: string; TargetPort?: number; PublishedPort?: number; Protocol?: string }[] | null;
}

const UP_TIMEOUT_MS = 600_000;
const WILDCARDS: Record<string, string> = { "": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1" };

export function compose(options: ComposeOptions, run: typeof runCommand = runCommand): Compose {
  const { file, project = `postern-qa-${randomUUID().slice(0, 8)}`, docker = "docker", cwd, env } = options;
  const prefix = ["compose", "--file", file, "--project-name", project];
  const command = (args: string[], more?: CommandOptions): Promise<Command> => run(docker, args, { cwd, env, ...more });
  const logs = (service: string): string => [docker, ...prefix, "logs", service].map(shellQuote).join(" ");

  async function containers(service: string, signal?: AbortSignal): Promise<Container[]> {
    const { stdout } = await command([...prefix, "ps", "--all", "--format", "json", "--", service], { signal });
    return parsePs(stdout).filter((row) => (row.Service ?? service) === service);
  }

  return {
    up: async () => void (await command([...prefix, "up", "--detach"], { timeoutMs: UP_TIMEOUT_MS })),
    down: async () => void (await command([...prefix, "down", ...(options.project ? [] : ["--volumes"])])),
    waitFor: (service, { timeoutMs } = {}) =>
      poll(`The service "${service}"`, { timeoutMs, logs: logs(service) }, async (signal) => {
        const rows = await containers(service, signal);
        const gone = rows.find(({ State }) => State === "exited" || State === "dead");
        if (gone) {
          throw new Error(
            `The service "${service}" exited with code ${gone.ExitCode}.\nSee the logs: ${logs(service)}`,
          );
        }
        if (rows.length === 0) return "it has no container";
        const waiting = rows.map(statusOf).find((status) => status !== "healthy" && status !== "running");
        return waiting && `it is ${waiting}`;
      }),
    async url(service, port, scheme = "http") {
      const container = (await containers(service)).find(({ State }) => State === "running");
      if (!container?.ID) throw new Error(`The service "${service}" has no running container.`);
      const published = container.Publishers?.find(
        (it) => it.TargetPort === port && it.PublishedPort && it.Protocol !== "udp",
      );
      if (published) {
        const host = published.URL ?? "";
        return urlOf(scheme, WILDCARDS[host] ?? host, published.PublishedPort);
      }
      const template = "{{range .NetworkSettings.Networks}}{{println .IPAddress}}{{end}}";
      const address = /\S+/.exec((await command(["inspect", "--format", template, container.ID])).stdout)?.[0];
      if (address) return urlOf(scheme, address, port);
      throw new Error(`The service "${service}" does not publish port ${port}, and its container has no address.`);
    },
  };
}

/** Versions of Compose print one object, an array, or an object on each line. */
function parsePs(text: string): Container[] {
  const rows = (parsed([text]) ?? parsed(text.split("\n").filter((line) => line.trim() !== "")))?.flat();
  if (rows?.every(isFields)) return rows;
  throw new Error(`docker compose ps did not print JSON objects: ${text.slice(0, 500)}`);
}

function parsed(texts: string[]): unknown[] | undefined {
  try {
    return texts.map((text) => JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** A stopped or paused container keeps its last health. */
function statusOf({ State = "in no known state", Health }: Container): string {
  return (State === "running" && Health) || State;
}

function urlOf(scheme: string, host: string, port: number | undefined): string {
  return `${scheme}://${host.includes(":") ? `[${host}]` : host}:${port}`;
}
