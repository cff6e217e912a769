import { readFileSync } from "node:fs";
import { join } from "node:path";
import ivm from "isolated-vm";
import type { Drained, Operation } from "../guest/contract.ts";
import * as Op from "../guest/ops.ts";

type Text = string | ivm.Copy<string>;
export type SharedText = () => Text;
type Entry = ivm.Reference<(op: Operation, ...args: (string | number)[]) => Drained | undefined>;

/** Released contexts pile up until a full collection, so an isolate that serves many more grows large. */
const MAX_USES = 30;
const MAX_KEPT = 12;
const MAX_KEPT_HEAP_BYTES = 32 * 1024 * 1024;
const KEEP_MS = 3000;

const read = (name: string): string => readFileSync(join(import.meta.dirname, name), "utf8");
const guestSource = `(() => {"use strict";${read("guest.iife.js")}\nreturn guest.boot })()`;
const webSource = sharedText(`(() => {${read("web.iife.js")}\nreturn web })()`);
let cachedData: ivm.ExternalCopy<ArrayBuffer> | undefined;

/** For a long string that many contexts get: they all read the one copy. */
export function sharedText(text: string): SharedText {
  if (text.length < 4096) return () => text;
  const copy = new ivm.ExternalCopy(text);
  return () => copy.copyInto();
}

/** An isolate, with a fresh context for each script that it runs. */
export class Isolate {
  readonly vm: ivm.Isolate;
  session: string | undefined;
  uses = 0;
  /** Unhandled rejections, which arrive on the event loop after the slice that caused them. */
  rejections: unknown[] = [];
  /** V8 has lost control of the isolate, whose thread will never return. */
  onCatastrophe: () => void = () => {};
  readonly #guest: ivm.Script;
  #prepared: { context: ivm.Context; entry: Entry; furnished: boolean } | undefined;
  #surface: SharedText | undefined;

  constructor(memoryMb: number) {
    this.vm = new ivm.Isolate({
      memoryLimit: memoryMb,
      onUnhandledRejection: (reason) => this.rejections.push(reason),
      onCatastrophicError: () => this.onCatastrophe(),
    });
    const cache = cachedData === undefined ? { produceCachedData: true } : { cachedData };
    this.#guest = this.vm.compileScriptSync(guestSource, { filename: "runtime", ...cache });
    cachedData ??= (this.#guest as ivm.CachedDataResult).cachedData;
  }

  /**
   * The guest's entry point in the current context, which is made if there is none. Until a script asks for another,
   * it has the surface of the last one.
   */
  prepare(surface = this.#surface): Entry {
    if (surface !== this.#surface && this.#prepared?.furnished) this.releaseContext();
    this.#surface = surface;
    if (this.#prepared === undefined) {
      const context = this.vm.createContextSync();
      const boot = this.#guest.runSync(context, { reference: true });
      const entry = boot.applySync(undefined, [webSource()], { result: { reference: true } }) as Entry;
      boot.release();
      this.#prepared = { context, entry, furnished: false };
    }
    if (surface !== undefined && !this.#prepared.furnished) {
      this.#prepared.entry.applySync(undefined, [Op.furnish, surface()]);
      this.#prepared.furnished = true;
    }
    return this.#prepared.entry;
  }

  releaseContext(): void {
    this.#prepared?.entry.release();
    this.#prepared?.context.release();
    this.#prepared = undefined;
  }

  dispose(): void {
    if (!this.vm.isDisposed) this.vm.dispose();
  }
}

/** Keeps isolates for the sessions that used them, and one that nobody has used, and prepares them while idle. */
export class IsolatePool {
  readonly #memoryMb: number;
  /** Least recently used first. */
  readonly #kept: Isolate[] = [];
  readonly #sweep = setTimeout(() => this.#trim(0), KEEP_MS).unref();
  #spare: Isolate | undefined;
  #lastSession: string | undefined;

  constructor(memoryMb: number) {
    this.#memoryMb = memoryMb;
    this.#replaceSpare();
  }

  take(session: string): Isolate {
    const index = this.#kept.findIndex((kept) => kept.session === session);
    let isolate = index === -1 ? undefined : this.#kept.splice(index, 1)[0];
    if (isolate === undefined) {
      isolate = this.#spare ?? new Isolate(this.#memoryMb);
      this.#spare = undefined;
    }
    isolate.session = session;
    isolate.uses++;
    return isolate;
  }

  /** Takes back an isolate whose script has ended. The work waits until the script's last frame is on its way. */
  recycle(isolate: Isolate, reusable: boolean): void {
    setImmediate(() => {
      const returning = isolate.uses > 1 || isolate.session === this.#lastSession;
      this.#lastSession = isolate.session;
      if (reusable && isolate.uses < MAX_USES && this.#isSmall(isolate)) {
        isolate.releaseContext();
        // A context for a session that never comes back would be wasted.
        if (returning) isolate.prepare();
        this.#kept.push(isolate);
        this.#trim(MAX_KEPT);
        this.#sweep.refresh();
      } else {
        isolate.dispose();
      }
      this.#replaceSpare();
    });
  }

  #isSmall({ vm }: Isolate): boolean {
    const heap = vm.getHeapStatisticsSync();
    const maxBytes = Math.min(MAX_KEPT_HEAP_BYTES, (this.#memoryMb * 1024 * 1024) / 4);
    return heap.used_heap_size + heap.externally_allocated_size < maxBytes;
  }

  #trim(count: number): void {
    while (this.#kept.length > count) this.#kept.shift()?.dispose();
  }

  #replaceSpare(): void {
    this.#spare ??= new Isolate(this.#memoryMb);
    this.#spare.prepare();
  }
}
