import type { Socket } from "node:net";
import type { ToThread } from "@postern/protocol";
import { writeFrame } from "../framing.ts";

// Silence is counted in ticks and not by the clock, so that a stall of the host is not held against the sandbox.
export const TICK_MS = 100;
const BLOCKED_TICKS = 5;
const SILENT_TICKS = 30;
const START_TICKS = 300;

/** The host's end of one of the sandbox's threads, and what is known of its health. */
export class Thread {
  readonly socket: Socket;
  /** The scripts that it owes an answer for, and whether each one's slice has a thread of its own. */
  readonly running = new Set<{ threaded: boolean }>();
  /** Those that it is likely to keep an isolate for, latest last. */
  readonly sessions = new Set<string>();
  /** The last that it was sent. */
  surface: string | undefined;
  ready = false;
  /** How many ticks it has owed an answer for. */
  silentTicks = 0;
  /** When it will have prepared for its next script. */
  freeAt = 0;

  constructor(socket: Socket) {
    this.socket = socket;
  }

  heard(): void {
    this.ready = true;
    this.silentTicks = 0;
  }

  /** Pings it if it is at work, and says what is wrong if it has been silent for too long. */
  tick(): "no_start" | "silent" | "blocked" | undefined {
    // A dropped script can leave its thread stuck, so a thread that owes a pong is watched even when idle.
    if (this.running.size === 0 && this.silentTicks === 0) return undefined;
    if (this.silentTicks++ === 0) writeFrame(this.socket, 0, { kind: "ping", head: null } satisfies ToThread);
    if (!this.ready) return this.silentTicks > START_TICKS ? "no_start" : undefined;
    if (this.silentTicks > SILENT_TICKS) return "silent";
    return this.silentTicks > BLOCKED_TICKS && this.#mayBeBlocked() ? "blocked" : undefined;
  }

  #mayBeBlocked(): boolean {
    return this.running.size === 0 || [...this.running].some(({ threaded }) => !threaded);
  }
}
