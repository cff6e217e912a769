import type { Run, RunState } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { signal } from "@preact/signals";
import { request } from "../link/requests.ts";
import { toast } from "../parts/toasts.tsx";

/** With a tab left open for days, older runs give way to new ones. Scrolling brings them back. */
const MAX_KEPT = 20_000;

/** The runs in one state or in any, newest first: loaded a page at a time, and changed by the feed. */
export class RunList {
  readonly runs = signal<Run[] | undefined>(undefined);
  readonly #state: RunState | undefined;
  #more = true;
  /** What changed while a page was on its way, and may be newer than the page. */
  #meanwhile: Run[] | undefined;

  constructor(state: RunState | undefined) {
    this.#state = state;
  }

  async loadMore(): Promise<void> {
    if (!this.#more || this.#meanwhile !== undefined) return;
    const meanwhile: Run[] = [];
    this.#meanwhile = meanwhile;
    try {
      const page = await request("runs", { state: this.#state, before: this.runs.peek()?.at(-1)?.id });
      this.#more = page.more;
      this.runs.value = [...(this.runs.peek() ?? []), ...page.runs];
    } catch (error) {
      toast("error", messageOf(error));
    }
    this.#meanwhile = undefined;
    this.change(meanwhile);
  }

  change(changed: Run[]): void {
    if (this.#meanwhile !== undefined) return void this.#meanwhile.push(...changed);
    const known = this.runs.peek();
    if (known === undefined || changed.length === 0) return;
    // One that is older than all that are loaded comes with its page.
    const oldest = (this.#more && known.at(-1)?.createdAt) || "";
    const latest = new Map(changed.map((run) => [run.id, run]));
    const updated = known.map((run) => {
      const current = latest.get(run.id) ?? run;
      latest.delete(run.id);
      return current;
    });
    const runs = [...[...latest.values()].filter(({ createdAt }) => createdAt > oldest).reverse(), ...updated]
      .filter(({ state }) => state === (this.#state ?? state))
      .sort(({ createdAt: a }, { createdAt: b }) => +(a < b) - +(a > b));
    this.#more ||= runs.length > MAX_KEPT && latest.size > 0;
    this.runs.value = latest.size > 0 ? runs.slice(0, Math.max(MAX_KEPT, known.length)) : runs;
  }
}
