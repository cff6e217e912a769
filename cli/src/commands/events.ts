import type { Channel as ChannelName, PosternEvent, Toast } from "@postern/kernel";
import { Channel } from "@postern/protocol";
import { type Admin, type AdminFlags, ownerOf, withAdmin } from "../admin.ts";
import { EXIT, UsageError } from "../exit.ts";
import { catchInterrupts } from "../interrupt.ts";
import { escapeLine, toJson } from "../terminal/escape.ts";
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

  const printAll = async (admin: Admin) => {
    const source = signal ? admin.events.follow({ ...filter, after: after ?? 0, signal }) : storedEvents(admin, filter);
    for await (const event of source) {
      print(flags.json ? toJson(event) : describeEvent(event));
      if (process.stdout.writableNeedDrain) await flush();
      if (readerGone.aborted) break;
    }
  };
  await withAdmin(flags, printAll, signal);
  return interrupted?.aborted ? interrupted.reason : EXIT.ok;
}

/** Every stored event that matches, read a page at a time. */
export async function* storedEvents(
  admin: Pick<Admin, "events">,
  filter: NonNullable<Parameters<Admin["events"]["list"]>[0]>,
): AsyncGenerator<PosternEvent> {
  for (let { after } = filter; ; ) {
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
