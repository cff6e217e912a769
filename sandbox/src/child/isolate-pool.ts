import { ISOLATE_MS, MAX_KEPT } from "../keeping.ts";
import { heartbeat } from "./heartbeat.ts";
import { Isolate } from "./isolate.ts";
import type { SharedText } from "./shared-text.ts";

/** Released contexts pile up until a full collection, so an isolate that serves many more grows large. */
const MAX_USES = 30;
/** What an isolate has grown to by then. */
const WORN_MB = 8;
/** Of all isolates together, beyond the one context that each gets. */
const MAX_STOCK = 30;
const MAX_KEPT_HEAP_BYTES = 32 * 1024 * 1024;
const KEEP_MS = 3000;
/** Contexts in stock count against their isolate's memory limit. At 4 to the megabyte, this is a sixteenth of it. */
const STOCK_PER_MB = 0.25;
/** About how long one takes to make. */
const CONTEXT_MS = 0.5;
/** Frames are read between steps of this many contexts. */
const CONTEXTS_PER_STEP = 2;

export interface PoolSize {
  /** Each isolate's limit. */
  memoryMb: number;
  /** For the isolates that no script is using. */
  keptMb: number;
}

/** An isolate that belongs to a session. */
export interface Lease {
  isolate: Isolate;
  session: string;
  /** That of its last script. */
  surface: SharedText;
  uses: number;
  /** How many scripts in a row have had that surface, here and in the isolates that this one replaced. */
  streak: number;
  /** How many more contexts it is to get while it is kept. */
  owed: number;
}

/**
 * Keeps isolates for the sessions that used them, and one that nobody has used, and makes their contexts while idle.
 * A session that keeps coming back gets them in batches: made between scripts, a context costs twice as much, and
 * pushes all else out of the processor's caches.
 */
export class IsolatePool {
  readonly #memoryMb: number;
  readonly #maxKept: number;
  readonly #maxHeapBytes: number;
  /** Least recently used first. */
  readonly #kept: Lease[] = [];
  readonly #returned: [Lease, reusable: boolean][] = [];
  readonly #sweep = setTimeout(() => this.#trim(0), KEEP_MS).unref();
  #spare: Isolate | undefined;
  #lastSession: string | undefined;
  #tending = false;

  constructor({ memoryMb, keptMb }: PoolSize) {
    this.#maxKept = Math.min(Math.max(Math.floor(keptMb / WORN_MB), 1), MAX_KEPT);
    this.#memoryMb = memoryMb;
    this.#maxHeapBytes = Math.min(MAX_KEPT_HEAP_BYTES, (memoryMb * 1024 * 1024) / 4);
    this.#replaceSpare();
  }

  take(session: string, surface: SharedText): Lease {
    let index = this.#kept.findLastIndex((kept) => kept.session === session && kept.isolate.stock > 0);
    if (index === -1) index = this.#kept.findLastIndex((kept) => kept.session === session);
    const lease = index === -1 ? this.#newLease(session, surface, 0) : (this.#kept.splice(index, 1)[0] as Lease);
    lease.uses++;
    lease.streak = lease.surface.text === surface.text ? lease.streak + 1 : 1;
    lease.surface = surface;
    lease.owed = 0;
    return lease;
  }

  /** It is made for one script, and is not to be reused. */
  takeWatchful(session: string, surface: SharedText): Lease {
    return { isolate: new Isolate(this.#memoryMb, true), session, surface, uses: 1, streak: 0, owed: 0 };
  }

  /**
   * Takes back an isolate whose script has ended, and says for about how many ms that will keep the thread busy. The
   * work waits until the script's last frame is on its way.
   */
  recycle(lease: Lease, reusable: boolean): number {
    const { isolate, session, uses, streak } = lease;
    // A context for a session that never comes back would be wasted.
    const returning = streak > 1 || session === this.#lastSession;
    this.#lastSession = session;
    if (reusable && returning && isolate.stock === 0) {
      const room = Math.min(MAX_STOCK - this.#stock(), Math.floor(this.#memoryMb * STOCK_PER_MB));
      lease.owed = Math.max(Math.min(streak, room, MAX_USES - (uses % MAX_USES)), 1);
    }
    this.#returned.push([lease, reusable]);
    this.#tendSoon();
    return lease.owed * CONTEXT_MS + (this.#spare === undefined || !reusable || uses === MAX_USES ? ISOLATE_MS : 0);
  }

  #stock(): number {
    return this.#kept.reduce((total, { isolate, owed }) => total + isolate.stock + owed, 0);
  }

  #newLease(session: string, surface: SharedText, streak: number): Lease {
    const isolate = this.#spare ?? new Isolate(this.#memoryMb);
    this.#spare = undefined;
    return { isolate, session, surface, uses: 0, streak, owed: 0 };
  }

  #tendSoon(): void {
    if (this.#tending) return;
    this.#tending = true;
    setImmediate(() => {
      this.#tending = false;
      for (const [lease, reusable] of this.#returned.splice(0)) this.#keepOrDispose(lease, reusable);
      this.#replaceSpare();
      this.#restock();
    });
  }

  #keepOrDispose(lease: Lease, reusable: boolean): void {
    const { isolate, session, surface, uses, streak, owed } = lease;
    heartbeat();
    if (reusable && uses < MAX_USES && this.#isSmall(isolate)) {
      isolate.leaveContext();
      this.#kept.push(lease);
    } else {
      isolate.dispose();
      if (!reusable || uses < MAX_USES) return;
      const successor = this.#newLease(session, surface, streak);
      this.#kept.push({ ...successor, owed: owed - successor.isolate.stock });
    }
    this.#trim(this.#maxKept);
    this.#sweep.refresh();
  }

  #restock(): void {
    const lease = this.#kept.find(({ owed }) => owed > 0);
    if (lease === undefined) return;
    const count = Math.min(lease.owed, CONTEXTS_PER_STEP);
    for (let made = 0; made < count; made++) lease.isolate.addContext(lease.surface);
    lease.owed -= count;
    this.#tendSoon();
  }

  #isSmall({ vm }: Isolate): boolean {
    if (vm.isDisposed) return false;
    const heap = vm.getHeapStatisticsSync();
    return heap.used_heap_size + heap.externally_allocated_size < this.#maxHeapBytes;
  }

  #trim(count: number): void {
    while (this.#kept.length > count) this.#kept.shift()?.isolate.dispose();
  }

  #replaceSpare(): void {
    if (this.#spare !== undefined) return;
    this.#spare = new Isolate(this.#memoryMb);
    this.#spare.addContext();
  }
}
