// `postern/client`. Nothing here may import the kernel's code, so that a subscriber loads no sandbox and no SQLite.
import type {
  Approval,
  Decision,
  DecisionResult,
  ExecResult,
  Grant,
  Resolution,
  Run,
  UnknownCall,
} from "@postern/protocol";
import type { RequestOf } from "@postern/protocol/bus";
import { pause } from "../wire/pause.ts";
import { checkClientOptions } from "./checks.ts";
import { type ClientEvents, clientEvents } from "./events.ts";
import { asker, type RequestOptions } from "./requests.ts";
import { Session, type SessionOptions } from "./session.ts";

export {
  type Approval,
  type Decision,
  type DecisionResult,
  type EventPayloads,
  type ExecResult,
  type PosternEvent,
  type Run,
  reduceRun,
  type Toast,
} from "@postern/protocol";
export type { BusOptions } from "../wire/login.ts";
export { type ChatTransportOptions, natsChatTransport } from "./chat.ts";
export { BusError } from "./errors.ts";
export type { ClientEvents, Following } from "./events.ts";

const LAST_FLUSH_MS = 1000;

export interface ClientOptions extends SessionOptions, RequestOptions {}

type DecisionOptions = Omit<RequestOf<"approvals.decide">, "id" | "decision">;

/** The methods are the kernel's own, over the bus. They throw `BusError`. A script that fails is a result. */
export interface Client {
  exec(request: RequestOf<"exec">): Promise<ExecResult>;
  wait(request: RequestOf<"wait">): Promise<ExecResult>;
  cancel(request: RequestOf<"cancel">): Promise<ExecResult>;
  readonly approvals: {
    pending(filter?: RequestOf<"approvals.list">): Promise<Approval[]>;
    decide(id: string, decision: Decision, options?: DecisionOptions): Promise<DecisionResult>;
    decideMany(ids: readonly string[], decision: Decision, options?: DecisionOptions): Promise<DecisionResult[]>;
    unresolved(filter?: RequestOf<"approvals.unresolved">): Promise<UnknownCall[]>;
    resolve(callId: string, resolution: Resolution, owner?: { principal?: string; sessionId?: string }): Promise<void>;
    grants(filter?: RequestOf<"approvals.grants">): Promise<Grant[]>;
    revoke(grantId: string): Promise<boolean>;
  };
  readonly runs: {
    get(runId: string): Promise<Run | undefined>;
    list(filter?: RequestOf<"runs.list">): Promise<Run[]>;
  };
  readonly events: ClientEvents;
  /** Ends every `follow`. After it the process can exit. */
  close(): Promise<void>;
}

/** Throws if no server can be reached. Once connected, the client reconnects for as long as it is open. */
export async function connect(options: ClientOptions): Promise<Client> {
  checkClientOptions(options);
  const session = await Session.open(options);
  const ask = asker(session, options);
  return {
    exec: (request) => ask("exec", request),
    wait: (request) => ask("wait", request),
    cancel: (request) => ask("cancel", request),
    approvals: {
      pending: (filter = {}) => ask("approvals.list", filter),
      decide: (id, decision, more) => ask("approvals.decide", { ...more, id, decision }),
      decideMany: (ids, decision, more) => ask("approvals.decide-many", { ...more, ids: [...ids], decision }),
      unresolved: (filter = {}) => ask("approvals.unresolved", filter),
      async resolve(callId, resolution, owner) {
        await ask("approvals.resolve", { ...resolution, ...owner, callId });
      },
      grants: (filter = {}) => ask("approvals.grants", filter),
      revoke: (id) => ask("approvals.revoke", { id }),
    },
    runs: {
      get: async (runId) => (await ask("runs.get", { runId })) ?? undefined,
      list: (filter = {}) => ask("runs.list", filter),
    },
    events: clientEvents(session),
    async close() {
      // The last acknowledgement may still be in the client's buffer.
      await Promise.race([session.nc.flush().catch(() => {}), pause(LAST_FLUSH_MS, session.lost)]);
      await session.nc.close();
    },
  };
}
