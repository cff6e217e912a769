// What every view shares: the connection, the inbox, and news of runs.
import type { Run } from "@postern/kernel";
import { batch, computed, signal } from "@preact/signals";
import type { InboxItem, OverviewUpdate } from "../../src/messages.ts";
import { toast } from "../parts/toasts.tsx";
import { follow } from "./feed.ts";
import { type Reply, request } from "./requests.ts";

export const status = signal<"connecting" | "live" | "reconnecting">("connecting");
/** Counts connections. What was loaded under an earlier one may be out of date. */
export const connection = signal(0);
export const features = signal<Reply<"features"> | undefined>(undefined);
export const changedRuns = signal<Run[]>([]);
export const inboxByRun = signal(new Map<string, InboxItem[]>());

/** Writes of unknown outcome, then the oldest first. */
export const inbox = computed(() =>
  [...inboxByRun.value.values()].flat().sort(({ requestedAt: a = "" }, { requestedAt: b = "" }) => +(a > b) - +(a < b)),
);

export function followOverview(): () => void {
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
          status.value = "live";
          connection.value++;
          void loadFeatures();
        }
        if (isFirst || update.inbox.length > 0) {
          const byRun = new Map([...(isFirst ? [] : inboxByRun.peek()), ...update.inbox]);
          for (const [runId, items] of update.inbox) if (items.length === 0) byRun.delete(runId);
          inboxByRun.value = byRun;
        }
        if (update.runs.length > 0) changedRuns.value = update.runs;
        for (const { payload, runId } of update.toasts) toast(payload.level, payload.message, runId);
      }),
    onLost() {
      status.value = "reconnecting";
      void loadFeatures();
    },
  });
}
