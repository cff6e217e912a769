import type { Msg } from "@nats-io/transport-node";
import type { ChatTransport, TransportConnection, TransportListener } from "@postern/chat-client";
import { type Reply, Subjects } from "@postern/protocol/bus";
import { CLOSED_HEADER, Inbox, LONGEST_PULL_MS, Outbox } from "../chat/wire.ts";
import { isForbidden } from "../wire/acks.ts";
import { loginFrom } from "../wire/login.ts";
import { bodyLimit } from "../wire/parts.ts";
import { checkChatOptions } from "./checks.ts";
import { BusError, busError } from "./errors.ts";
import { Session, type SessionOptions } from "./session.ts";

/** Between accounts, server 2.9 does not say that nobody listens, so an opening is tried again after this. */
const OPEN_TIMEOUT_MS = 1000;
const CLOSE_TIMEOUT_MS = 1000;

export interface ChatTransportOptions extends SessionOptions {
  /** Whom the client speaks as, which the NATS user must be allowed. "default" when left out. */
  surface?: string | undefined;
  /** A kernel that is silent for this long counts as lost. 10,000 when left out. */
  timeoutMs?: number | undefined;
}

/** For `createChatClient`. Its connections share one to NATS, which lasts as long as any of them does. */
export function natsChatTransport(options: ChatTransportOptions): ChatTransport {
  checkChatOptions(options);
  const { surface = "default", timeoutMs = 10_000, ...login } = options;
  loginFrom(login);
  const base = new Subjects(login.prefix).chat(surface);
  let shared: { session: Promise<Session>; users: number; dead: boolean } | undefined;

  return {
    async connect(listener) {
      if (shared?.dead !== false) shared = { session: Session.open(login), users: 0, dead: false };
      const mine = shared;
      mine.users++;
      const session = await mine.session.catch((error: unknown) => {
        mine.dead = true;
        throw error;
      });
      async function release(): Promise<void> {
        mine.dead ||= session.nc.isClosed();
        if (--mine.users > 0) return;
        mine.dead = true;
        await session.nc.close();
      }
      try {
        const subject = `${base}.${await open(session, base, listener.signal)}`;
        return carry(session, subject, timeoutMs, listener, release);
      } catch (error) {
        await release();
        throw error;
      }
    },
  };
}

/** Each try may reach another kernel. One that has no chat, or is closing, is passed over. */
async function open(session: Session, base: string, signal: AbortSignal): Promise<string> {
  const doing = "open a chat";
  let problem = `no kernel answers under the prefix "${session.subjects.prefix}".`;
  for await (const _ of session.attempts(doing)) {
    signal.throwIfAborted();
    const answer = await session
      .unlessLost(session.nc.request(`${base}.open`, "", { timeout: OPEN_TIMEOUT_MS }))
      .catch((error: unknown) => {
        if (isForbidden(error)) throw busError(error, doing, "unavailable");
      });
    const reply = answer?.json<Reply>();
    if (reply === undefined) continue;
    if (reply.ok) return reply.value as string;
    if (reply.error.code === "not_found") throw new BusError("forbidden", reply.error.message);
    problem = reply.error.code === "missing_service" ? "no kernel has the chat plugin." : reply.error.message;
  }
  throw new BusError("unavailable", `Cannot ${doing}: ${problem}`);
}

/** One request is under way in each direction, so bytes stay in order. Any that fails ends the connection. */
function carry(
  session: Session,
  subject: string,
  timeoutMs: number,
  { onFrame, onClose }: TransportListener,
  release: () => Promise<void>,
): TransportConnection {
  const outbox = new Outbox();
  let sending: Promise<void> | undefined;
  let ended = false;

  function ask(verb: string, body: Uint8Array | string, timeout = timeoutMs): Promise<Msg> {
    return session.unlessLost(session.nc.request(`${subject}.${verb}`, body, { timeout }));
  }

  function lose(cause: unknown): void {
    ended = true;
    onClose(busError(cause, "reach the kernel", "no_answer"));
  }

  async function pull(): Promise<void> {
    const inbox = new Inbox();
    const waitMs = `${Math.min(Math.ceil(timeoutMs / 2), LONGEST_PULL_MS)}`;
    while (!ended) {
      const { data, headers } = await ask("pull", waitMs);
      ended ||= headers?.has(CLOSED_HEADER) === true;
      for (const line of inbox.add(data)) onFrame(JSON.parse(line.toString()));
    }
    onClose("the kernel ended it");
  }

  async function flush(): Promise<void> {
    try {
      do await ask("send", outbox.take(bodyLimit(session.nc)));
      while (outbox.bytes > 0 && !ended);
    } finally {
      sending = undefined;
    }
  }

  pull().catch(lose);
  return {
    send(frame) {
      outbox.add(frame);
      sending ??= flush().catch(lose);
    },
    async close() {
      const goodbye = async (): Promise<unknown> => {
        await sending;
        return ask("close", "", CLOSE_TIMEOUT_MS);
      };
      if (!ended) await goodbye().catch(() => {});
      ended = true;
      await release();
    },
  };
}
