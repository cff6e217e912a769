import type { Socket } from "@postern/gateway";
import type { PluginContext } from "@postern/kernel";
import { batches } from "./batches.ts";
import { sessionOfChat } from "./chats.ts";
import { Drafts } from "./drafts.ts";
import type { TimelineUpdate } from "./messages.ts";
import { overview } from "./overview.ts";

/** A socket carries one feed: a run's events, a chat's, or else the overview. It is read as fast as the page takes it. */
export async function openFeed(
  ctx: PluginContext,
  socket: Socket,
  query: URLSearchParams,
  unloading: AbortSignal,
): Promise<void> {
  const signal = AbortSignal.any([socket.closed, unloading]);
  const [runId, chatId, after] = [query.get("run"), query.get("chat"), Number(query.get("after")) || 0];
  try {
    if (runId !== null) await sendTimeline(ctx, socket, { runId, after, signal });
    else if (chatId !== null) await sendTimeline(ctx, socket, { sessionId: sessionOfChat(ctx, chatId), after, signal });
    else for await (const update of overview(ctx.kernel, signal)) await socket.send(update);
  } catch (error) {
    if (!signal.aborted) ctx.log.warn({ err: error }, "A feed of the console failed.");
  }
  socket.close();
}

async function sendTimeline(
  ctx: PluginContext,
  socket: Socket,
  filter: { runId?: string; sessionId?: string; after: number; signal: AbortSignal },
): Promise<void> {
  const send = (update: TimelineUpdate): Promise<void> => socket.send(update);
  await send({});
  const drafts = new Drafts((pieces) => void send({ pieces }));
  const unsubscribe = ctx.optionalService("agent")?.subscribe({
    onDelta(delta) {
      const { runId, sessionId, step } = delta;
      if (runId !== filter.runId && sessionId !== filter.sessionId) return;
      if (delta.type === "text") drafts.add({ runId, step, text: delta.text });
      if (delta.type === "reset") drafts.add({ runId, step, text: null });
    },
  });
  try {
    for await (const batch of batches(ctx.kernel.events.follow(filter))) {
      // A piece that came after the end of its run would make the run look active again.
      await send({ pieces: drafts.take(), events: batch.filter((event) => event.type !== "toast") });
    }
  } finally {
    unsubscribe?.();
    drafts.take();
  }
}
