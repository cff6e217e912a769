// A way in which users reach a kernel. Each has a kernel of its own, and allows once whatever a script asks.
import { join } from "node:path";
import type { Approval, ExecRequest, ExecResult, Grant, Kernel, PosternEvent, Run } from "@postern/kernel";
import type { Client as BusClient } from "../../../plugins/nats/src/client/index.ts";
import type { Bench } from "../harness/bench.ts";

export type Request = Pick<ExecRequest, "code" | "preview" | "repairs">;

/** As much of a result as every door shows. */
export type Outcome = { value?: unknown; error?: { message: string } };

export interface Turn {
  prompt: string;
  /** The end of the reply. */
  ending: string;
}

export interface Door {
  /** Runs a script to its end. */
  exec(request: Request): Promise<Outcome>;
  /** Of those that can leave a script waiting, and read what is stored. */
  admin?: Admin;
  /** What it lists of the catalog, as text. */
  tools?(): Promise<string>;
  /** Has a new conversation with the agent, and checks each reply. */
  chat?(turns: Turn[]): Promise<void>;
}

export interface Admin {
  exec(request: Request): Promise<ExecResult>;
  wait(request: { executionId: string }): Promise<ExecResult>;
  cancel(request: { executionId: string }): Promise<unknown>;
  allow(ids: string[]): Promise<unknown>;
  /** Of a run that has ended. */
  events(runId: string): Promise<PosternEvent[]>;
  runs(limit: number): Promise<Run[]>;
  approvals(): Promise<Approval[]>;
  grants(): Promise<Grant[]>;
}

/** A config file, and a data folder that no other door has. */
export interface Project {
  config: string;
  dataDir: string;
}

export type Open = (bench: Bench, cleanUp: AsyncDisposableStack, project: Project) => Promise<Door>;

export const CONFIG = join(import.meta.dirname, "../workloads/postern.config.ts");

/** Gives the value of a script that completes. */
export async function run(door: Door, request: Request): Promise<unknown> {
  const { value, error } = await door.exec(request);
  if (error) throw new Error(`A script failed: ${error.message}`);
  return value;
}

export function administered(admin: Admin): Door {
  return {
    admin,
    async exec(request) {
      let result = await admin.exec(request);
      while (result.status === "waiting") {
        if (result.approvals.length > 0) await admin.allow(result.approvals.map(({ id }) => id));
        result = await admin.wait({ executionId: result.executionId });
      }
      return result;
    },
  };
}

export function adminOf(caller: Kernel | BusClient, { events, runs, approvals }: Kernel | BusClient): Admin {
  return {
    exec: caller.exec,
    wait: caller.wait,
    cancel: caller.cancel,
    allow: (ids) => approvals.decideMany(ids, "allow_once"),
    // Followed, since the bus may not have them all yet.
    async events(runId) {
      const seen: PosternEvent[] = [];
      for await (const event of events.follow({ runId })) {
        seen.push(event as PosternEvent);
        if (event.type === "run_state_changed" && event.payload.to === "done") break;
      }
      return seen;
    },
    runs: (limit) => runs.list({ limit }),
    approvals: () => approvals.pending(),
    grants: () => approvals.grants(),
  };
}
