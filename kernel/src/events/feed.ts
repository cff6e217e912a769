import { EventEmitter } from "node:events";
import { Channel, EVENT_VERSION, type PosternEvent, type Run, type Toast } from "@postern/protocol";
import { Type } from "typebox";
import { newId } from "../journal/ids.ts";
import type { RunLog } from "../journal/run-log.ts";
import { belongsTo, type RunLogs } from "../journal/run-logs.ts";
import { Count, filterOf, OwnerFilter } from "../schemas/requests.ts";
import type { EventRecord } from "../store/port.ts";
import type { EventFilter, Events } from "../types.ts";
import type { Draft } from "./drafts.ts";
import type { EventTypes } from "./event-types.ts";
import { Secrets } from "./secrets.ts";

const PAGE_RECORDS = 128;
/** Toasts are for the moment, so a follower that falls behind loses the oldest. */
const MAX_WAITING_TOASTS = 100;

const MATCHED = { ...OwnerFilter, runId: Type.String(), channel: Channel, type: Type.String() };
const checkedList = filterOf({ ...MATCHED, after: Count, limit: Count });
const checkedFollow = filterOf({
  ...MATCHED,
  after: Type.Union([Count, Type.Literal("now")]),
  signal: Type.Object({}),
});

/** Reads events from the store. Followers pull at their own pace, so a slow one holds nothing but its cursor. */
export class EventFeed implements Events {
  readonly #logs: RunLogs;
  readonly #types: EventTypes;
  readonly #concealed: readonly string[];
  readonly #live = new EventEmitter<{ toast: [Toast]; close: [] }>().setMaxListeners(0);

  constructor(logs: RunLogs, types: EventTypes, concealed: readonly string[]) {
    this.#concealed = concealed;
    this.#logs = logs;
    this.#types = types;
  }

  async list(filter: Parameters<Events["list"]>[0] = {}): Promise<PosternEvent[]> {
    const { limit = Number.POSITIVE_INFINITY } = checkedList(filter);
    const events: PosternEvent[] = [];
    await this.#logs.store.catchUp();
    for (let after = filter.after ?? 0; events.length < limit; await this.#logs.nextTurn()) {
      const page = await this.#page(filter, after);
      for (const event of page.events) events.push(event);
      if (!page.more) break;
      after = page.through;
    }
    return events.slice(0, limit);
  }

  follow(filter: Parameters<Events["follow"]>[0] = {}): AsyncIterableIterator<PosternEvent | Toast> {
    const { after = 0, signal } = checkedFollow(filter);
    const toasts: Toast[] = [];
    let ended = signal?.aborted === true;
    const wantsStored = filter.channel !== "toast";
    let behind = wantsStored;
    let wake = (): void => {};
    const onStored = (log?: RunLog): void => {
      // Or each commit would cost a read of the store for every follower of every other run.
      if (log?.run !== undefined && isElsewhere(log.run, filter)) return;
      behind = true;
      wake();
    };
    const onToast = (toast: Toast): void => {
      if (!matches(toast, filter) || !belongsTo(toast, filter) || (filter.runId ?? toast.runId) !== toast.runId) return;
      if (toasts.push(toast) > MAX_WAITING_TOASTS) toasts.shift();
      wake();
    };
    const end = (): void => {
      ended = true;
      this.#logs.off("stored", onStored);
      this.#live.off("toast", onToast).off("close", end);
      signal?.removeEventListener("abort", end);
      wake();
    };
    if (wantsStored) this.#logs.on("stored", onStored);
    this.#live.on("toast", onToast).on("close", end);
    signal?.addEventListener("abort", end);
    const start = after === "now" && wantsStored ? this.#logs.store.lastCursor() : Promise.resolve(Number(after));
    // Its failure is thrown to the reader, who may come later.
    start.catch(() => {});

    async function* read(feed: EventFeed): AsyncGenerator<PosternEvent | Toast> {
      try {
        for (let cursor = await start; !ended;) {
          if (behind) {
            behind = false;
            const page = await feed.#page(filter, cursor);
            behind ||= page.more;
            cursor = page.through;
            for (const event of page.events) if (!signal?.aborted) yield event;
            if (page.more) await feed.#logs.nextTurn();
          } else if (toasts.length === 0) {
            await new Promise<void>((resolve) => {
              wake = resolve;
            });
          }
          yield* toasts.splice(0);
        }
      } finally {
        end();
      }
    }
    const reader = read(this);
    const finish = reader.return.bind(reader);
    // A generator that is waiting takes no `return` until it wakes.
    reader.return = (value) => {
      end();
      return finish(value);
    };
    return reader;
  }

  async emit(runId: string, type: string, payload: unknown): Promise<void> {
    const draft = this.#types.draft(type, payload, new Secrets(this.#concealed));
    await this.#logs.existing(runId, (log) => {
      this.publish(log, draft);
      return log.commit();
    });
  }

  /** Adds an event to a run's log, or hands a toast to those who follow now. */
  publish(log: RunLog, draft: Draft): void {
    if (draft.channel !== "toast") {
      log.emit(draft);
      return;
    }
    const { id: runId, principal, sessionId } = log.run as Run;
    const timestamp = new Date(draft.at).toISOString();
    const origin = { version: EVENT_VERSION, id: newId(), timestamp, principal, sessionId, runId } as const;
    this.#live.emit("toast", { ...origin, type: "toast", channel: "toast", payload: JSON.parse(draft.payload) });
  }

  close(): void {
    this.#live.emit("close");
  }

  async #page(filter: EventFilter, after: number): Promise<{ events: PosternEvent[]; through: number; more: boolean }> {
    const { records, through } = await this.#logs.store.events(filter, after, PAGE_RECORDS);
    const events = records.flatMap(eventsOf).filter((event) => event.cursor > after && matches(event, filter));
    return { events, through, more: records.length === PAGE_RECORDS };
  }
}

/** Not by principal: the store has no index with which such a follower could catch up. */
function isElsewhere(run: Run, { runId = run.id, sessionId = run.sessionId }: EventFilter): boolean {
  return runId !== run.id || sessionId !== run.sessionId;
}

function matches(event: { channel: Channel; type: string }, { channel, type }: EventFilter): boolean {
  return (channel ?? event.channel) === event.channel && (type ?? event.type) === event.type;
}

export function eventsOf({ runId, principal, sessionId, seq, cursor, events }: EventRecord): PosternEvent[] {
  const stored = JSON.parse(events) as [type: string, channel: Channel, at: number, payload: unknown][];
  return stored.map(
    ([type, channel, at, payload], index) =>
      ({
        version: EVENT_VERSION,
        // The time tells apart runs to which hosts gave the same id, in two data folders or before and after pruning.
        id: `${runId}:${seq + index}-${at.toString(36)}`,
        seq: seq + index,
        cursor: cursor + index,
        type,
        channel,
        timestamp: new Date(at).toISOString(),
        principal,
        sessionId,
        runId,
        payload,
      }) as PosternEvent,
  );
}
