import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { href, type View } from "../route.ts";
import { Icon, IconButton, type IconName } from "./icon.tsx";

interface Parent {
  children?: ComponentChildren;
}

/** A list beside the item that is open. A phone shows one of the two. */
export function Split({ list, open, children }: Parent & { list: VNode; open: boolean }): VNode {
  return (
    <div class={open ? "split open" : "split"}>
      <div class="list">{list}</div>
      <div class="detail">{children}</div>
    </div>
  );
}

export function Brand(): VNode {
  return (
    <h1 class="brand">
      <img src="console/assets/icon.svg" alt="" />
      Postern
    </h1>
  );
}

export function Back({ to }: { to: View }): VNode {
  return (
    <a class="back" href={href(to)} aria-label={`Back to ${to}`}>
      <Icon name="back" />
    </a>
  );
}

export function Empty({ icon, title, children }: Parent & { icon: IconName; title: string }): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Notice({ tone = "warning", children }: Parent & { tone?: "warning" | "error" }): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      <Icon name="warning" />
      <div>{children}</div>
    </div>
  );
}

/** What is inside is not made until it is opened. */
export function Fold({ summary, children, ...props }: Parent & { summary: ComponentChildren; class?: string }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class={`fold ${props.class ?? ""}`} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{summary}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

export function Dialog({ title, onClose, children }: Parent & { title: string; onClose(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <IconButton name="close" label="Close" onClick={() => dialog.current?.close()} />
      </header>
      <div class="stack">{children}</div>
    </dialog>
  );
}

const PAGE = 100;

/** The last items of a list that may be long, and a button for more. */
export function Latest<Item>({ items, children }: { items: Item[]; children(item: Item): VNode }): VNode {
  const [earliest, setEarliest] = useState<number>();
  const from = earliest ?? Math.max(0, (Math.floor(items.length / PAGE) - 1) * PAGE);
  return (
    <>
      {from > 0 && (
        <button type="button" class="quiet" onClick={() => setEarliest(from - PAGE)}>
          Show earlier ({from.toLocaleString("en")})
        </button>
      )}
      {items.slice(from).map(children)}
    </>
  );
}
