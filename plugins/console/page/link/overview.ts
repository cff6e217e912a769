// What every view shares: the connection, and the news of runs and of the inbox that it brings.
import type { Run } from "@postern/kernel";
import { batch, signal } from "@preact/signals";
import type { OverviewUpdate } from "../../src/messages.ts";
import { toast } from "../parts/toasts.tsx";
import { follow, reconnections } from "./feed.ts";
import { changeInbox } from "./inbox.ts";
import { type Reply, request } from "./requests.ts";

export const status = signal<"connecting" | "live" | "reconnecting">("connecting");
export const features = signal<Reply<"features"> | undefined>(undefined);
export const changedRuns = signal<Run[]>([]);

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
        changeInbox(update, isFirst);
        if (update.runs.length > 0) changedRuns.value = update.runs;
        for (const { payload, runId } of update.toasts) toast(payload.level, payload.message, runId);
      }),
    onLost() {
      status.value = "reconnecting";
      void loadFeatures();
    },
  });
}
