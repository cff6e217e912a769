import { go, type View } from "../route.ts";
import { useKeys } from "./keys.ts";

/** Lets j and k open the next and the previous item of a view's list. Gives the index of the open one, or -1. */
export function useListKeys(view: View, items: readonly { id: string }[] | undefined, id: string | undefined): number {
  const index = items?.findIndex((item) => item.id === id) ?? -1;
  const step = (by: number) => (): void => {
    const item = items?.[index + by];
    if (item !== undefined) go(view, item.id, { replace: true });
  };
  useKeys({ j: step(1), k: step(-1) });
  return index;
}
