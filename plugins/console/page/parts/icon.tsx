import type { VNode } from "preact";

const PATHS = {
  inbox: "M3 13l2.5-8h13l2.5 8v6H3zM3 13h5l1.5 3h5l1.5-3h5",
  runs: "M4 6h9M8 12h12M6 18h8",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  script: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14 6l-6 6 6 6",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  link: "M10 5H5v14h14v-5M14 4h6v6M20 4l-9 9",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  keys: "M3 6h18v12H3zM7 10v.01M12 10v.01M17 10v.01M8 14.5h8",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  send: "M12 19V5M6 11l6-6 6 6",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ name, label, onClick }: { name: IconName; label: string; onClick(): void }): VNode {
  return (
    <button type="button" class={`quiet square ${name}`} aria-label={label} title={label} onClick={onClick}>
      <Icon name={name} />
    </button>
  );
}
