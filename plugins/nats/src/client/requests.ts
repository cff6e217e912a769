import { errors } from "@nats-io/transport-node";
import {
  ENDPOINTS,
  type EndpointName,
  type Reply,
  type RequestOf,
  SERVICE_NAME,
  type ValueOf,
} from "@postern/protocol/bus";
import { isForbidden } from "../wire/acks.ts";
import { pack, unpack } from "../wire/parts.ts";
import { pause } from "../wire/pause.ts";
import { BusError, busError } from "./errors.ts";
import type { Session } from "./session.ts";

const PING_TIMEOUT_MS = 500;
const RETRY_MS = 100;

export interface RequestOptions {
  /** How long to wait for an answer. 60,000 when left out: keep it above the kernel's `timeoutMs`. */
  timeoutMs?: number | undefined;
  /** How long a request waits for NATS and a kernel to be there. 5,000 when left out. */
  patienceMs?: number | undefined;
}

export type Ask = <Name extends EndpointName>(name: Name, request: RequestOf<Name>) => Promise<ValueOf<Name>>;

/** A request is sent again only if it is certain that no kernel got it. */
export function asker(session: Session, options: RequestOptions & { principal?: string | undefined }): Ask {
  const { nc, subjects } = session;
  const { timeoutMs = 60_000, patienceMs = 5000 } = options;
  /** The `lost` signal of the connection on which a kernel has been seen. */
  let seenOn: AbortSignal | undefined;

  /** Between accounts, server 2.9 does not say that nobody listens, so a request would wait out its timeout. */
  async function isKernelThere(): Promise<boolean> {
    const { lost } = session;
    if (lost.aborted) return false;
    if (seenOn === lost) return true;
    const ping = nc.request(`$SRV.PING.${SERVICE_NAME}`, "", { timeout: PING_TIMEOUT_MS });
    if (await ping.then(() => true, isForbidden)) seenOn = lost;
    return seenOn === lost && !lost.aborted;
  }

  async function send(name: EndpointName, principal: string, request: object): Promise<Reply | undefined> {
    const subject = subjects.endpoint(name, principal);
    const shelf = subjects.shelf(name, principal);
    const { data, headers } = await pack(nc, shelf, request);
    try {
      const message = await nc.request(subject, data, { headers, timeout: timeoutMs });
      return JSON.parse(await unpack(nc, shelf, message));
    } catch (error) {
      seenOn = undefined;
      const { cause } = error as Error;
      if (cause instanceof errors.NoRespondersError && cause.subject === subject) return undefined;
      throw error;
    }
  }

  return async (name, given) => {
    const isCaller = ENDPOINTS[name].area === "caller";
    const principal = (given as { principal?: string }).principal ?? options.principal ?? "local";
    const request = isCaller ? { ...given, principal: undefined } : given;
    for (const deadline = Date.now() + patienceMs; ; await pause(RETRY_MS, session.closed)) {
      if (session.closed.aborted) throw new BusError("closed", "The client is closed.");
      if (await isKernelThere()) {
        const reply = await session.unlessLost(send(name, principal, request)).catch((error: unknown) => {
          throw busError(error, `complete the request ${name}`, "no_answer");
        });
        if (reply?.ok) return reply.value as never;
        if (reply !== undefined) throw new BusError(reply.error.code, reply.error.message);
      }
      if (Date.now() < deadline) continue;
      const reason = session.lost.aborted ? "NATS is down" : `no kernel answers under the prefix "${subjects.prefix}"`;
      throw new BusError("unavailable", `Cannot send the request ${name}: ${reason}.`);
    }
  };
}
