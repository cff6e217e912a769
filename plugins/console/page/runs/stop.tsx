import type { VNode } from "preact";
import { request } from "../link/requests.ts";
import { useAction } from "../parts/action.ts";

export function Stop({ runId }: { runId: string }): VNode {
  const [busy, act] = useAction();
  return (
    <button type="button" class="danger" disabled={busy} onClick={() => act(() => request("stop", { runId }))}>
      Stop
    </button>
  );
}
