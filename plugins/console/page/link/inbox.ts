// What waits for a person, as the feed and their own answers change it.
import { computed, signal } from "@preact/signals";
import type { InboxItem, OverviewUpdate } from "../../src/messages.ts";

export const inboxByRun = signal(new Map<string, InboxItem[]>());

/** Writes of unknown outcome, then the oldest first. */
export const inbox = computed(() =>
  [...inboxByRun.value.values()].flat().sort(({ requestedAt: a = "" }, { requestedAt: b = "" }) => +(a > b) - +(a < b)),
);

/** A write that was sent again keeps its id, but is a new question. */
export function questionOf({ id, attempt }: InboxItem): string {
  return `${id} ${attempt}`;
}

/** Takes answered items out without waiting for the feed to say so. */
export function removeFromInbox(answered: InboxItem[]): void {
  const questions = new Set(answered.map(questionOf));
  const runIds = new Set(answered.map(({ runId }) => runId));
  const left = (runId: string): InboxItem[] =>
    inboxByRun
      .peek()
      .get(runId)
      ?.filter((item) => !questions.has(questionOf(item))) ?? [];
  changeInbox(
    inboxByRun.peek(),
    [...runIds].map((runId) => [runId, left(runId)]),
  );
}

export function changeInbox(before: Iterable<[string, InboxItem[]]>, changes: OverviewUpdate["inbox"]): void {
  const byRun = new Map([...before, ...changes]);
  for (const [runId, items] of changes) if (items.length === 0) byRun.delete(runId);
  inboxByRun.value = byRun;
}
