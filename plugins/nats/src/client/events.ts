import type { PosternEvent, Toast } from "@postern/protocol";
import { unpack } from "../wire/parts.ts";
import { checkFilter } from "./checks.ts";
import { busError } from "./errors.ts";
import { type EventFilter, parse, Reader, type ReadOptions } from "./reader.ts";
import type { Session } from "./session.ts";

interface Stoppable {
  signal?: AbortSignal | undefined;
}

export interface Following<Item> extends AsyncIterableIterator<Item> {
  /** Resolves once NATS knows of the subscriber. All that is published later reaches it. */
  readonly ready: Promise<void>;
}

export interface ClientEvents {
  /** What the stream holds, oldest first. */
  list(filter?: EventFilter & { after?: number | undefined; limit?: number | undefined }): Promise<PosternEvent[]>;
  /** Like `list`, an event at a time. */
  stored(filter?: EventFilter & { after?: number | undefined }): AsyncIterableIterator<PosternEvent>;
  /** Stored events, then live ones, in order within each run. It outlasts outages, and ends on abort and on close. */
  follow(options?: ReadOptions & Stoppable): Following<PosternEvent>;
  /** Toasts are not stored: these are the ones from now on. */
  toasts(filter?: Pick<EventFilter, "principal" | "sessionId" | "runId"> & Stoppable): Following<Toast>;
}

export function clientEvents(session: Session): ClientEvents {
  const { nc, subjects } = session;

  /** A generator that is waiting takes no `return` until it wakes, so returning aborts its signal first. */
  function following<Item>(
    given: AbortSignal | undefined,
    ready: Promise<unknown>,
    read: (signal: AbortSignal) => AsyncGenerator<Item>,
  ): Following<Item> {
    const returned = new AbortController();
    const items = read(AbortSignal.any([returned.signal, session.closed, ...(given ? [given] : [])]));
    const finish = items.return.bind(items);
    items.return = (value) => {
      returned.abort();
      return finish(value);
    };
    const settled = ready.then(
      () => {},
      (error: unknown) => Promise.reject(busError(error, "subscribe", "unavailable")),
    );
    settled.catch(() => {});
    return Object.assign(items, { ready: settled });
  }

  const stored: ClientEvents["stored"] = (filter = {}) => {
    checkFilter(filter);
    return new Reader(session, { ...filter, durable: undefined }).stored();
  };

  return {
    stored,

    async list(filter = {}) {
      const source = stored(filter);
      const { limit = Number.POSITIVE_INFINITY } = filter;
      const events: PosternEvent[] = [];
      if (limit > 0) for await (const event of source) if (events.push(event) >= limit) break;
      return events;
    },

    follow(options = {}) {
      checkFilter(options);
      const reader = new Reader(session, options);
      const opening = reader.open();
      return following(options.signal, opening, (signal) => reader.follow(opening, signal));
    },

    toasts(filter = {}) {
      checkFilter(filter);
      const { principal, sessionId, runId, signal: given } = filter;
      const subscription = nc.subscribe(subjects.toasts(sessionId));
      async function* read(): AsyncGenerator<Toast> {
        try {
          for await (const message of subscription) {
            const toast = parse<Toast>(await unpack(nc, subjects.shelf("toasts"), message).catch(() => ""));
            if (toast?.type !== "toast") continue;
            if ((principal ?? toast.principal) === toast.principal && (runId ?? toast.runId) === toast.runId)
              yield toast;
          }
        } catch (error) {
          throw busError(error, "follow toasts", "unavailable");
        }
      }
      return following(given, nc.flush(), (signal) => {
        if (signal.aborted) subscription.unsubscribe();
        signal.addEventListener("abort", () => subscription.unsubscribe());
        return read();
      });
    },
  };
}
