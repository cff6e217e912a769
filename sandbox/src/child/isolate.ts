import { readFileSync } from "node:fs";
import { join } from "node:path";
import ivm from "isolated-vm";
import type { Drained, Operation } from "../guest/contract.ts";
import * as Op from "../guest/ops.ts";
import { SharedText, type Text } from "./shared-text.ts";
import { watched } from "./watchdog.ts";

type Entry = ivm.Reference<(op: Operation, ...args: (Text | number)[]) => Drained | undefined>;

interface Guest {
  context: ivm.Context;
  entry: Entry;
  surface: SharedText | undefined;
}

const read = (name: string): string => readFileSync(join(import.meta.dirname, name), "utf8");
const guestSource = `(() => {"use strict";${read("guest.iife.js")}\nreturn guest.boot })()`;
const webSource = new SharedText(read("web.txt"));
let cachedData: ivm.ExternalCopy<ArrayBuffer> | undefined;

/** An isolate, with a fresh context for each script that it runs. */
export class Isolate {
  readonly vm: ivm.Isolate;
  readonly watchId: number;
  /** In a watchful isolate they arrive on the event loop, after their slice. In any other, the entry throws the first. */
  readonly rejections: unknown[] = [];
  /** V8 has lost control of the isolate, whose thread will never return. */
  onCatastrophe: () => void = () => {};
  readonly #runtime: ivm.Script;
  /** Contexts in which nothing but the guest runtime has run. */
  readonly #fresh: Guest[] = [];
  #current: Guest | undefined;

  constructor(memoryMb: number, watchful = false) {
    this.vm = new ivm.Isolate({
      memoryLimit: memoryMb,
      ...(watchful && { onUnhandledRejection: (reason) => this.rejections.push(reason) }),
      onCatastrophicError: () => this.onCatastrophe(),
    });
    this.watchId = watched(this.vm);
    const cache = cachedData === undefined ? { produceCachedData: true } : { cachedData };
    this.#runtime = this.vm.compileScriptSync(guestSource, { filename: "runtime", ...cache });
    cachedData ??= (this.#runtime as ivm.CachedDataResult).cachedData;
  }

  get stock(): number {
    return this.#fresh.length;
  }

  /** The guest's entry point in the context that was entered. */
  get entry(): Entry {
    return (this.#current as Guest).entry;
  }

  /** With the surface that its script is likely to have, if that is known. */
  addContext(surface?: SharedText): void {
    const context = this.vm.createContextSync();
    const boot = this.#runtime.runSync(context, { reference: true });
    const entry = boot.applySync(undefined, [webSource.forGuest()], { result: { reference: true } }) as Entry;
    boot.release();
    if (surface !== undefined) entry.applySync(undefined, [Op.furnish, surface.forGuest()]);
    this.#fresh.push({ context, entry, surface });
  }

  /** Takes a fresh context, which is made if there is none. */
  enterContext(surface: SharedText): void {
    for (;;) {
      if (this.#fresh.length === 0) this.addContext(surface);
      const guest = this.#fresh.pop() as Guest;
      this.#current = guest;
      if (guest.surface === undefined) guest.entry.applySync(undefined, [Op.furnish, surface.forGuest()]);
      if ((guest.surface ?? surface).text === surface.text) return;
      this.leaveContext();
    }
  }

  leaveContext(): void {
    this.#current?.entry.release();
    this.#current?.context.release();
    this.#current = undefined;
  }

  dispose(): void {
    try {
      this.vm.dispose();
    } catch {
      // The watchdog, or its memory limit, was quicker.
    }
  }
}
