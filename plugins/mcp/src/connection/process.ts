import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Address } from "../config/resolve.ts";
import type { ServerLog } from "./server-log.ts";

/** Above the default `maxValueBytes`, so that a result which is too large fails its call and not the connection. */
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;
/** For what the process wrote just before it ended. */
const DRAIN_MS = 250;

/** A server's process. The SDK gives it only `HOME`, `PATH` and the like, besides its own `env`. */
export class ServerProcess extends StdioClientTransport {
  constructor({ command, args, cwd, env }: Extract<Address, { kind: "stdio" }>, log: ServerLog) {
    super({ command, args, cwd, env, stderr: "pipe", maxBufferSize: MAX_MESSAGE_BYTES });
    log.follow(this.stderr as Readable);
  }

  /** The SDK notices an end only when the pipes close, which a browser or a daemon that the server left prevents. */
  override async start(): Promise<void> {
    await super.start();
    const child = (this as unknown as { _process?: ChildProcess })._process;
    const closePipes = (): void => {
      for (const pipe of child?.stdio ?? []) pipe?.destroy();
    };
    child?.once("exit", () => setTimeout(() => setImmediate(closePipes), DRAIN_MS).unref());
  }
}
