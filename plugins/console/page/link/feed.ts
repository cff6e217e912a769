import { signal } from "@preact/signals";
import { token } from "./token.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;

/** Counts the times that the server was reached again. What was loaded before may be out of date. */
export const reconnections = signal(0);

interface Listener<Update> {
  /** Read at each attempt, so that a feed resumes where it stopped. */
  query(): Record<string, string>;
  onUpdate(update: Update, isFirst: boolean): void;
  onLost?(): void;
}

/** Keeps a socket open until the returned function is called. */
export function follow<Update>({ query, onUpdate, onLost }: Listener<Update>): () => void {
  let socket: WebSocket;
  let retry: number | undefined;
  let pauseMs = FIRST_PAUSE_MS;

  function connect(): void {
    const url = new URL(`console/live?${new URLSearchParams(query())}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    let isFirst = true;
    socket = new WebSocket(url, ["postern", `bearer.${token.peek()}`]);
    socket.onmessage = ({ data }) => {
      pauseMs = FIRST_PAUSE_MS;
      onUpdate(JSON.parse(data), isFirst);
      isFirst = false;
    };
    socket.onclose = () => {
      onLost?.();
      retry = window.setTimeout(connect, pauseMs);
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    };
  }

  connect();
  return () => {
    clearTimeout(retry);
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
}
