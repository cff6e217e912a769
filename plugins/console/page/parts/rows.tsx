import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const SPARE_ROWS = 8;

interface Props<Item> {
  label: string;
  class?: string;
  items: readonly Item[];
  rowRem: number;
  keyOf(item: Item): string | number;
  /** One element that takes focus. The list is one stop for Tab, and the arrow keys move within it. */
  children(item: Item, place: { index: number; tabIndex: number }): ComponentChildren;
  /** The index of a row to keep in view. */
  current?: number;
  onNearEnd?(): void;
}

/** A scrolling list of equal rows, of which only those in view are in the document. */
export function Rows<Item>({ items, keyOf, children, current = -1, onNearEnd, ...props }: Props<Item>): VNode {
  const box = useRef<HTMLDivElement>(null);
  const rowPx = props.rowRem * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [topRow, setTopRow] = useState(0);
  const count = Math.ceil(innerHeight / rowPx) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(topRow - SPARE_ROWS, items.length - count));
  const currentItem = items[current];
  const [focused, setFocused] = useState<number>();
  const tabStop = Math.min(Math.max(focused ?? current, first), first + count - 1, items.length - 1);

  useLayoutEffect(() => {
    const element = box.current;
    if (element === null || current < 0) return;
    const top = current * rowPx;
    element.scrollTop = Math.max(Math.min(element.scrollTop, top), top + rowPx - element.clientHeight);
  }, [currentItem && keyOf(currentItem)]);

  useLayoutEffect(() => {
    if (first + count >= items.length) onNearEnd?.();
  }, [first, items.length]);

  return (
    <div
      ref={box}
      class={`rows ${props.class ?? ""}`}
      onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / rowPx))}
    >
      <ul aria-label={props.label} style={{ height: `${items.length * rowPx}px`, paddingTop: `${first * rowPx}px` }}>
        {items.slice(first, first + count).map((item, offset) => (
          <li
            key={keyOf(item)}
            aria-posinset={first + offset + 1}
            aria-setsize={items.length}
            onFocusIn={() => setFocused(first + offset)}
            onKeyDown={moveFocus}
            style={{ height: `${rowPx}px` }}
          >
            {children(item, { index: first + offset, tabIndex: first + offset === tabStop ? 0 : -1 })}
          </li>
        ))}
      </ul>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const row = event.currentTarget as Element;
  const next = event.key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling;
  (next?.firstElementChild as HTMLElement | undefined)?.focus();
  event.preventDefault();
}
