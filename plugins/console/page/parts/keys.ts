import { useLayoutEffect } from "preact/hooks";

/** Single keys that act anywhere but in a field or a dialog. A key that is held down acts once. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const field = (event.target as Element).closest<HTMLElement>("input:not([type=checkbox]), textarea");
      if (event.key === "Escape") field?.blur();
      if (action === undefined || field || document.querySelector("dialog[open]")) return;
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
