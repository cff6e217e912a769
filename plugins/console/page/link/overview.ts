// What every view shares: the connection, the inbox, and news of runs.
import type { Run } from "@postern/kernel";
import { batch, computed, signal } from "@preact/signals";
import type { InboxItem, OverviewUpdate } from "../../src/messages.ts";
import { toast } from "../parts/toasts.tsx";
import { follow, reconnections } from "./feed.ts";
import { type Reply, request } from "./requests.ts";

export const status = signal<"connecting" | "live" | "reconnecting">("connecting");
export const features = signal<Reply<"features"> | undefined>(undefined);
export const changedRuns = signal<Run[]>([]);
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

function changeInbox(before: Iterable<[string, InboxItem[]]>, changes: OverviewUpdate["inbox"]): void {
  const byRun = new Map([...before, ...changes]);
  for (const [runId, items] of changes) if (items.length === 0) byRun.delete(runId);
  inboxByRun.value = byRun;
}

export function followOverview(): () => void {
  status.value = "connecting";
  // A refused socket does not say why. A request does, and so tells a wrong token from a server that is down.
  const loadFeatures = (): Promise<unknown> =>
    request("features", {}).then(
      (reply) => (features.value = reply),
      () => {},
    );
  return follow<OverviewUpdate>({
    query: () => ({}),
    onUpdate: (update, isFirst) =>
      batch(() => {
        if (isFirst) {
          if (status.peek() === "reconnecting") reconnections.value++;
          status.value = "live";
          void loadFeatures();
        }
        if (isFirst || update.inbox.length > 0) changeInbox(isFirst ? [] : inboxByRun.peek(), update.inbox);
        if (update.runs.length > 0) changedRuns.value = update.runs;
        for (const { payload, runId } of update.toasts) toast(payload.level, payload.message, runId);
      }),
    onLost() {
      status.value = "reconnecting";
      void loadFeatures();
    },
  });
}
