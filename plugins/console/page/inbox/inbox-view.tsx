import { escapeLine } from "@postern/protocol";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { InboxItem } from "../../src/messages.ts";
import { inbox, questionOf } from "../link/inbox.ts";
import { status } from "../link/overview.ts";
import { Moment } from "../parts/format.tsx";
import { useKeys } from "../parts/keys.ts";
import { Back, Empty, Split } from "../parts/layout.tsx";
import { useListKeys } from "../parts/list-keys.ts";
import { Rows } from "../parts/rows.tsx";
import { phone } from "../parts/screen.ts";
import { go, href, route } from "../route.ts";
import { DecideAll } from "./decide-all.tsx";
import { ItemCard, Tag } from "./item-card.tsx";

export function InboxView({ id }: { id: string | undefined }): VNode {
  const [filter, setFilter] = useState("");
  const [batch, setBatch] = useState<InboxItem[]>();
  const items = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return inbox.value.filter((item) =>
      `${item.tool} ${item.summary} ${item.principal}`.toLowerCase().includes(wanted),
    );
  }, [inbox.value, filter]);
  const index = useListKeys("inbox", items, id);
  const current = inbox.value.find((item) => item.id === id);
  const approvals = items.filter(({ kind }) => kind === "approval");
  const open = (item: InboxItem | undefined): void => item && go("inbox", item.id, { replace: true });
  const decideAll = (): void => setBatch(approvals.length > 0 ? approvals : undefined);

  // The address pins what is open, so that a change to the inbox never puts another call under the buttons.
  useEffect(() => {
    if (id === undefined && !phone.matches) open(items[0]);
  }, [id, items[0]]);
  useKeys({ A: decideAll });

  function moveOn(done: InboxItem[]): void {
    if (route.peek().view !== "inbox" || route.peek().id !== id) return;
    const doneIds = new Set(done.map((item) => item.id));
    const isOpen = (item: InboxItem): boolean => !doneIds.has(item.id);
    const next = items.slice(index + 1).find(isOpen) ?? items.find(isOpen);
    const runIds = new Set(done.map(({ runId }) => runId));
    if (next !== undefined) open(next);
    else if (runIds.size === 1) go("runs", [...runIds][0], { replace: true });
    else go("inbox", undefined, { replace: true });
  }

  if (status.value !== "live" && inbox.value.length === 0) return <div />;
  if (inbox.value.length === 0 && id === undefined) {
    return (
      <Empty icon="check" title="Nothing waits for you">
        A call that needs approval appears here as soon as it asks.
      </Empty>
    );
  }
  const list = (
    <>
      <header class="list-head">
        <input
          type="search"
          aria-label="Filter the inbox"
          placeholder="Filter"
          data-main-field
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
        <button type="button" disabled={approvals.length === 0} onClick={decideAll}>
          Decide all ({approvals.length.toLocaleString("en")})
        </button>
      </header>
      {items.length === 0 && filter !== "" && <p class="none">Nothing matches.</p>}
      <Rows label="Inbox" items={items} rowRem={4.25} keyOf={(item) => item.id} current={index}>
        {(item, { tabIndex }) => (
          <a class="row" href={href("inbox", item.id)} aria-current={item.id === id} tabIndex={tabIndex}>
            <strong>{escapeLine(item.summary)}</strong>
            <Tag item={item} />
            <small>
              <code>{item.tool}</code> · {escapeLine(item.principal)}
            </small>
            <small>{item.requestedAt && <Moment at={item.requestedAt} />}</small>
          </a>
        )}
      </Rows>
    </>
  );
  return (
    <Split list={list} open={id !== undefined}>
      {current ? (
        <ItemCard
          key={questionOf(current)}
          item={current}
          back={<Back to="inbox" />}
          onDone={() => moveOn([current])}
        />
      ) : (
        id !== undefined && (
          <Empty icon="check" title="This no longer waits">
            It was decided, withdrawn or has expired. <a href={href("inbox")}>Back to the inbox</a>
          </Empty>
        )
      )}
      {batch && <DecideAll items={batch} onClose={() => setBatch(undefined)} onDone={moveOn} />}
    </Split>
  );
}
