import { hash } from "node:crypto";
import { type CallIdentity, type PluginContext, type ToolCall, ToolError } from "@postern/kernel";
import { Turns } from "@postern/protocol";
import { type Slot, Slots } from "./slots.ts";

export interface Quota {
  maxBytes: number;
  maxKeys: number;
}

type Caller = Omit<CallIdentity, "callId"> & Partial<Pick<ToolCall, "rehearsal">>;

const MAX_RESULTS = 20;
/** For this long, a script that sets many values does not list its session's again. */
const LISTED_MS = 1000;

/** Each session's values, in the plugin's storage. A rehearsal's changes lie over them, where it alone sees them. */
export class Memory {
  readonly #storage: PluginContext["storage"];
  readonly #quota: Quota;
  readonly #turns = new Turns();
  /** Each session's slots, as the execution that last listed them sees them. */
  readonly #listed = new Map<string, { reader: string; slots: Slots }>();

  constructor(storage: PluginContext["storage"], quota: Quota) {
    this.#storage = storage;
    this.#quota = quota;
  }

  async get(caller: Caller, key: string): Promise<unknown> {
    for (const layer of layersOf(caller)) {
      const value = await this.#storage.get(valueKey(layer, key));
      if (value !== undefined) return value;
    }
    return null;
  }

  async keys(caller: Caller): Promise<string[]> {
    return this.#turns.take(sessionOf(caller), async () => (await this.#slots(caller)).keys().sort());
  }

  /** Throws if the quota has no room. The value is pruned with the caller's run. */
  set(caller: Caller, key: string, value: unknown): Promise<void> {
    return this.#turns.take(sessionOf(caller), async () => {
      if (value === null) return this.#remove(caller, key);
      const problem = await this.#put(caller, key, value, false);
      if (problem !== undefined)
        throw new ToolError(`${problem} Remove what is no longer needed with store.set(key, null).`);
    });
  }

  /** The key of the value, or undefined if it does not fit. */
  keepResult({ principal, sessionId, runId, executionId }: Caller, value: unknown): Promise<string | undefined> {
    const caller = { principal, sessionId, runId, executionId };
    const key = `result:${executionId}`;
    return this.#turns.take(sessionOf(caller), async () =>
      (await this.#put(caller, key, value, true)) ? undefined : key,
    );
  }

  /** Gives the problem, if there is no room even without the cut results. */
  async #put(caller: Caller, key: string, value: unknown, spare: boolean): Promise<string | undefined> {
    const { maxBytes, maxKeys } = this.#quota;
    const slot: Slot = { key, bytes: Buffer.byteLength(key + JSON.stringify(value)), spare };
    let { bytes, count, spares } = (await this.#slots(caller)).with(slot);
    if (bytes > maxBytes) return `The session's store would hold ${bytes} bytes, and may hold ${maxBytes} (maxBytes).`;
    if (count > maxKeys) return `The session's store may hold ${maxKeys} keys (maxKeys).`;

    const maxSpares = Math.min(MAX_RESULTS - Number(spare), maxKeys - count);
    for (const [newer, other] of spares.entries()) {
      bytes += other.bytes;
      if (newer >= maxSpares || bytes > maxBytes) await this.#remove(caller, other.key);
    }
    await this.#write(caller, slot, value);
    return undefined;
  }

  async #write(caller: Caller, slot: Slot, value: unknown): Promise<void> {
    const [layer] = layersOf(caller);
    const { runId } = caller;
    // Together, so that a data folder takes them in one commit.
    await Promise.all([
      this.#storage.set(slotKey(layer, slot.key), slot, { runId }),
      this.#storage.set(valueKey(layer, slot.key), value, { runId }),
    ]);
    this.#note(caller, slot);
  }

  async #remove(caller: Caller, key: string): Promise<void> {
    if (caller.rehearsal) return this.#write(caller, { key, bytes: 0, spare: false }, null);
    await this.#storage.delete(valueKey(sessionOf(caller), key));
    await this.#storage.delete(slotKey(sessionOf(caller), key));
    this.#note(caller, { key, bytes: 0, spare: false });
  }

  #note(caller: Caller, slot: Slot): void {
    const listed = this.#listed.get(sessionOf(caller));
    if (listed?.reader === readerOf(caller)) listed.slots.note(slot);
    else this.#listed.delete(sessionOf(caller));
  }

  async #slots(caller: Caller): Promise<Slots> {
    const session = sessionOf(caller);
    let listed = this.#listed.get(session);
    if (listed?.reader !== readerOf(caller)) {
      listed = { reader: readerOf(caller), slots: new Slots() };
      for (const layer of layersOf(caller).reverse())
        for (const { value } of await this.#storage.list(`slot/${layer}/`)) listed.slots.note(value as Slot);
      this.#listed.set(session, listed);
      setTimeout(() => this.#listed.delete(session), LISTED_MS).unref();
    }
    return listed.slots;
  }
}

/** Of JSON, so that two texts that differ only in a lone surrogate stay two. */
function digest(...texts: string[]): string {
  return hash("sha256", JSON.stringify(texts), "base64url");
}

function sessionOf({ principal, sessionId }: Caller): string {
  return digest(principal, sessionId);
}

function readerOf({ executionId, rehearsal = false }: Caller): string {
  return `${executionId} ${rehearsal}`;
}

/** The one that is written comes first. */
function layersOf(caller: Caller): [string, ...string[]] {
  return caller.rehearsal ? [digest(caller.executionId), sessionOf(caller)] : [sessionOf(caller)];
}

function slotKey(layer: string, key: string): string {
  return `slot/${layer}/${digest(key)}`;
}

function valueKey(layer: string, key: string): string {
  return `value/${layer}/${digest(key)}`;
}
