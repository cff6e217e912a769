// Keyed values. Those of an index are folded from the log, and those of a bulk space lie in the data stream.
import { type Item, isBulkSpace, type Store } from "@postern/kernel/store";
import { type Chains, mark } from "./chains.ts";
import { CLUSTER } from "./names.ts";
import type { Sources, Tail } from "./tail.ts";

export function createItems(
  { names, values, links }: Sources,
  tail: Tail,
  chains: Chains,
): Pick<Store, "get" | "put" | "add" | "list"> {
  const { view } = tail;

  async function subjectFor({ space, key, runId }: Item): Promise<string> {
    const subject = names.item(space, key);
    if (runId !== undefined) await links.noteBelonging(runId, { subject });
    return subject;
  }

  /** Gives the value before. Racing writers meet on the cluster's chain, and the loser looks again. */
  async function change(item: Item, isWanted: (before: string | undefined) => boolean): Promise<string | undefined> {
    let before: string | undefined;
    await tail.sync();
    await chains.extend(CLUSTER, (head) => {
      before = view.item(item.space, item.key)?.value;
      return isWanted(before) ? mark(head, { items: [item] }) : "unwanted";
    });
    return before;
  }

  return {
    async get(space, key) {
      if (isBulkSpace(space)) return (await values.get(names.item(space, key)))?.text;
      await tail.sync();
      return view.item(space, key)?.value;
    },

    async put(item) {
      const { space, key, value, runId } = item;
      if (!isBulkSpace(space))
        return (await change(item, (before) => before !== undefined || value !== undefined)) !== undefined;
      if (value === undefined) return values.delete(names.item(space, key));
      return values.put(await subjectFor(item), value, { key, runId });
    },

    async add(item) {
      const { space, key, value, runId } = item;
      if (!isBulkSpace(space)) return (await change(item, (before) => before === undefined)) ?? value;
      return values.add(await subjectFor(item), value, { key, runId });
    },

    async list(space, { prefix = "", runId, containing = "" }) {
      const items = isBulkSpace(space)
        ? (await values.list(names.items(space, prefix))).map(({ text, ...label }) => ({ ...label, value: text }))
        : await tail.sync().then(() => view.items(space));
      return items
        .filter((item) => item.key?.startsWith(prefix) && (runId === undefined || item.runId === runId))
        .map(({ key, value }) => ({ key: key as string, value: value as string }))
        .filter(({ value }) => value.includes(containing));
    },
  };
}
