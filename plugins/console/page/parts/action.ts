import { messageOf } from "@postern/protocol";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { toast } from "./toasts.tsx";

/** Runs one thing at a time that the person asked for, and tells them if it fails. */
export function useAction(): [busy: boolean, act: (work: () => Promise<unknown>) => void] {
  const [state] = useState(() => signal(false));
  const act = (work: () => Promise<unknown>): void => {
    if (state.peek()) return;
    state.value = true;
    work()
      .catch((error: unknown) => toast("error", messageOf(error)))
      .finally(() => (state.value = false));
  };
  return [state.value, act];
}
