import type { Socket } from "node:net";

/** On the sandbox's standard input, this has it start the threads after the first. */
export const ALL_THREADS = "+";

export interface Frame {
  kind: string;
  head: unknown;
}

export function writeFrame(socket: Socket, slot: number, { kind, head }: Frame, body = ""): void {
  socket.write(`${kind}\t${slot}\t${JSON.stringify(head)}\t${body}\n`);
}

/** Calls `onFrame` for each frame. A malformed or oversized frame, or a throw from `onFrame`, destroys the socket. */
export function readFrames(
  socket: Socket,
  maxChars: number,
  onFrame: (slot: number, frame: Frame, body: string) => void,
): void {
  let partial = "";
  socket.setEncoding("utf8");
  socket.on("data", (chunk: string) => {
    try {
      let start = 0;
      for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
        const line = partial + chunk.slice(start, end);
        partial = "";
        start = end + 1;
        const slotAt = line.indexOf("\t") + 1;
        const headAt = line.indexOf("\t", slotAt) + 1;
        const bodyAt = line.indexOf("\t", headAt) + 1;
        if (headAt === 0 || bodyAt === 0) throw new Error("A frame has too few fields.");
        const frame = { kind: line.slice(0, slotAt - 1), head: JSON.parse(line.slice(headAt, bodyAt - 1)) };
        onFrame(Number(line.slice(slotAt, headAt - 1)), frame, line.slice(bodyAt));
      }
      partial += chunk.slice(start);
      if (partial.length > maxChars) throw new Error("A frame is too large.");
    } catch (error) {
      socket.destroy(error as Error);
    }
  });
}
