// What waits for a person, as the feed and their own answers change it.
import { computed, signal } from "@preact/signals";
import type { InboxItem, OverviewUpdate } from "../../src/messages.ts";

const byId = signal(new Map<string, InboxItem>());

/** Writes of unknown outcome, then the oldest first. */
export const inbox = computed(() =>
  [...byId.value.values()].sort(({ requestedAt: a = "" }, { requestedAt: b = "" }) => +(a > b) - +(a < b)),
);

export const inboxByRun = computed(() => Map.groupBy(inbox.value, ({ runId }) => runId));

/** A write that was sent again keeps its id, but is a new question. */
export function questionOf({ id, attempt }: InboxItem): string {
  return `${id} ${attempt}`;
}

/** Takes answered items out without waiting for the feed to say so. */
export function removeFromInbox(answered: InboxItem[]): void {
  const same = answered.filter(({ id, attempt }) => byId.peek().get(id)?.attempt === attempt);
  changeInbox({ inbox: [], closed: same.map(({ id }) => id) });
}

/** With `afresh`, it holds nothing but these items. */
export function changeInbox({ inbox, closed }: Pick<OverviewUpdate, "inbox" | "closed">, afresh = false): void {
  if (!afresh && inbox.length === 0 && !closed.some((id) => byId.peek().has(id))) return;
  const items = new Map(afresh ? [] : byId.peek());
  for (const id of closed) items.delete(id);
  for (const item of inbox) items.set(item.id, item);
  byId.value = items;
}
