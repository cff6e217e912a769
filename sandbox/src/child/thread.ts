// A worker thread of the sandbox: it serves one socket, and holds the isolates of the scripts sent there.
import { once } from "node:events";
import { Socket } from "node:net";
import type { FromThread, ToThread } from "@postern/protocol";
import { readFrames, writeFrame } from "../framing.ts";
import { Vigil } from "../vigil.ts";
import { beatWith, heartbeat } from "./heartbeat.ts";
import { IsolatePool, type PoolSize } from "./isolate-pool.ts";
import { dieOf } from "./notices.ts";
import { type Reply, RunningScript } from "./running-script.ts";
import { SharedText } from "./shared-text.ts";

export default async function serve({ fd, ...size }: { fd: number } & PoolSize): Promise<void> {
  const socket = new Socket({ fd });
  const pool = new IsolatePool(size);
  const scripts = new Map<number, RunningScript>();
  const vigil = new Vigil();
  let surface = new SharedText("");

  const pong = (): void => writeFrame(socket, 0, { kind: "pong", head: null } satisfies FromThread);
  const answer = (slot: number, reply: Promise<Reply>, awakeMs = 0): void => {
    reply.then(({ frame, body, ended }) => {
      if (!scripts.has(slot)) return;
      if (ended) scripts.delete(slot);
      writeFrame(socket, slot, frame, body);
      if (!ended) vigil.keep(awakeMs);
    }, dieOf);
  };

  readFrames(socket, Number.POSITIVE_INFINITY, (slot, received, body) => {
    const frame = received as ToThread;
    heartbeat();
    if (frame.kind === "deliver") {
      const script = scripts.get(slot);
      vigil.end();
      if (script !== undefined) answer(slot, script.deliver(body, frame.head), frame.head.awakeMs);
    } else if (frame.kind === "ahead") {
      scripts.get(slot)?.takeAhead(body, frame.head.isFirst);
    } else if (frame.kind === "places") {
      const script = scripts.get(slot);
      if (script !== undefined) answer(slot, script.places(frame.head));
    } else if (frame.kind === "open") {
      if (body !== "") surface = new SharedText(body);
      const script = new RunningScript(pool, frame.head, surface);
      scripts.set(slot, script);
      answer(slot, script.start());
    } else if (frame.kind === "drop") {
      scripts.get(slot)?.drop();
      scripts.delete(slot);
    } else {
      pong();
    }
  });
  beatWith(pong);
  pong();
  await once(socket, "close");
}
