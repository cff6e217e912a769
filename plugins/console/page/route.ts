import { signal } from "@preact/signals";
import { takeTokenFromLink } from "./link/token.ts";

export const VIEWS = ["inbox", "runs", "chat", "script"] as const;
export type View = (typeof VIEWS)[number];

function read(): { view: View; id: string | undefined } {
  takeTokenFromLink();
  const params = new URLSearchParams(location.hash.slice(1));
  const view = VIEWS.find((name) => params.has(name)) ?? "inbox";
  return { view, id: params.get(view) || undefined };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  route.value = read();
});

export function href(view: View, id?: string): string {
  return id === undefined ? `#${view}` : `#${new URLSearchParams({ [view]: id })}`;
}

export function go(view: View, id?: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", href(view, id));
  route.value = { view, id };
}
