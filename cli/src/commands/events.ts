import type { Channel as ChannelName, PosternEvent, Toast } from "@postern/kernel";
import { Channel, escapeLine, toJson } from "@postern/protocol";
import { type Admin, type AdminFlags, ownerOf, withAdmin } from "../admin.ts";
import { EXIT, UsageError } from "../exit.ts";
import { catchInterrupts } from "../interrupt.ts";
import { shorten } from "../terminal/layout.ts";
import { flush, print, readerGone } from "../terminal/print.ts";

const PAGE = 500;

interface EventFlags extends AdminFlags {
  channel?: ChannelName;
  type?: string;
  after?: number;
  follow?: boolean;
}

export async function events(flags: EventFlags): Promise<number> {
  const { channel, type, after } = flags;
  if (channel !== undefined && !Channel.enum.includes(channel)) {
    throw new UsageError(`There is no channel "${channel}". The channels are ${Channel.enum.join(", ")}.`);
  }
  const filter = { ...ownerOf(flags), runId: flags.run, channel, type, after };
  const interrupted = flags.follow ? catchInterrupts() : undefined;
  const signal = interrupted && AbortSignal.any([interrupted, readerGone]);

  const printAll = async (source: AsyncIterable<PosternEvent | Toast>) => {
    for await (const event of source) {
      print(flags.json ? toJson(event) : describeEvent(event));
      if (process.stdout.writableNeedDrain) await flush();
      if (readerGone.aborted) break;
    }
  };
  const sources = (admin: Admin) => {
    if (!signal) return [storedEvents(admin, filter)];
    // On the bus, toasts travel apart from events.
    const wantsToasts = [channel, type].every((name) => (name ?? "toast") === "toast");
    const toasts = wantsToasts ? admin.events.toasts?.({ ...filter, signal }) : undefined;
    return [admin.events.follow({ ...filter, after: after ?? 0, signal }), ...(toasts ? [toasts] : [])];
  };
  await withAdmin(flags, (admin) => Promise.all(sources(admin).map(printAll)), { awaitFolder: signal });
  return interrupted?.aborted ? interrupted.reason : EXIT.ok;
}

/** Every stored event that matches, read a page at a time. */
export async function* storedEvents(
  admin: Pick<Admin, "events">,
  filter: NonNullable<Parameters<Admin["events"]["list"]>[0]>,
): AsyncGenerator<PosternEvent> {
  // The bus cannot seek to a cursor, so each page would read the stream from its start.
  if (admin.events.stored) return yield* admin.events.stored(filter);
  for (let { after } = filter; ;) {
    const page = await admin.events.list({ ...filter, after, limit: PAGE });
    yield* page;
    after = page.at(-1)?.cursor;
    if (after === undefined) return;
  }
}

function describeEvent({ cursor, timestamp, runId, type, payload }: PosternEvent | Toast): string {
  const { executionId: _execution, callId: _call, ...rest } = payload as Record<string, unknown>;
  const details = shorten(toJson(type.startsWith("tool_") ? rest : payload), 200);
  return escapeLine(`${String(cursor ?? "-").padStart(6)}  ${timestamp}  ${runId}  ${type.padEnd(23)}  ${details}`);
}
