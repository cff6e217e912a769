import { errors } from "@nats-io/transport-node";
import { messageOf } from "@postern/protocol";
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
import { BusError, busError } from "./errors.ts";
import type { Session } from "./session.ts";

const PING_TIMEOUT_MS = 500;

export interface RequestOptions {
  /** Whom `exec`, `wait` and `cancel` speak as, unless a request names another. "local" when left out. */
  principal?: string | undefined;
  /** How long to wait for an answer. 60,000 when left out: keep it above the kernel's `timeoutMs`. */
  timeoutMs?: number | undefined;
}

export type Ask = <Name extends EndpointName>(name: Name, request: RequestOf<Name>) => Promise<ValueOf<Name>>;

/** A request is sent again only if it is certain that no kernel got it. */
export function asker(session: Session, { principal: own = "local", timeoutMs = 60_000 }: RequestOptions): Ask {
  const { nc, subjects } = session;

  /** Between accounts, server 2.9 does not say that nobody listens, so a request would wait out its timeout. */
  function isKernelThere(): Promise<boolean> {
    const ping = nc.request(`$SRV.PING.${SERVICE_NAME}`, "", { timeout: PING_TIMEOUT_MS });
    return session.unlessLost(ping).then(() => true, isForbidden);
  }

  /** Undefined if no kernel got it. */
  async function send(name: EndpointName, principal: string, body: string): Promise<Reply | undefined> {
    const subject = subjects.endpoint(name, principal);
    const shelf = subjects.shelf(ENDPOINTS[name].area, principal);
    if (!(await isKernelThere())) return undefined;
    const { data, headers } = await session.unlessLost(pack(nc, shelf, body));
    try {
      const message = await session.unlessLost(nc.request(subject, data, { headers, timeout: timeoutMs }));
      return JSON.parse(await session.unlessLost(unpack(nc, shelf, message)));
    } catch (error) {
      const { cause } = error as Error;
      if (cause instanceof errors.NoRespondersError && cause.subject === subject) return undefined;
      throw busError(error, `complete the request ${name}`, "no_answer");
    }
  }

  return async (name, request) => {
    const { principal = own, ...rest } = { ...request } as { principal?: string };
    const body = bodyOf(ENDPOINTS[name].area === "caller" ? rest : request);
    const doing = `send the request ${name}`;
    for await (const _ of session.attempts(doing)) {
      const reply = await send(name, principal, body).catch((error: unknown) => {
        throw busError(error, doing, "unavailable");
      });
      if (reply?.ok) return reply.value as never;
      if (reply !== undefined) throw new BusError(reply.error.code, reply.error.message);
    }
    throw new BusError("unavailable", `Cannot ${doing}: no kernel answers under the prefix "${subjects.prefix}".`);
  };
}

/** JSON would silently leave out a function, such as the `onApproval` that a kernel takes. */
function bodyOf(request: object): string {
  try {
    return JSON.stringify(request, (key, value: unknown) => {
      if (typeof value === "function") throw new Error(`${key} is a function`);
      return value;
    });
  } catch (cause) {
    throw new BusError("invalid_input", `The request cannot be sent as JSON: ${messageOf(cause)}.`, { cause });
  }
}
