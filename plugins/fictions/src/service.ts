import { initialData } from "./data.ts";
import type { Defect, Invoice, Scene, Snapshot, StatusUpdate, Title } from "./schemas.ts";

/** Stands for the system that a plugin wraps: it knows nothing of tools or scripts. Every read returns a copy. */
export interface FictionsService {
  /** How many calls the methods below have had. */
  readonly calls: number;
  snapshot(): Snapshot;
  listTitles(): Title[];
  getTitle(id: string): Title | null;
  listScenes(titleId?: string): Scene[];
  listDefects(titleId?: string): Defect[];
  listInvoices(author?: string): Invoice[];
  updateStatus(id: string, status: string): StatusUpdate;
}

export function createFictionsService(): FictionsService {
  const data = initialData();
  let calls = 0;

  function reply<Value>(value: Value): Value {
    calls += 1;
    return structuredClone(value);
  }

  const findTitle = (id: string) => data.titles.find((title) => title.id === id);

  return {
    get calls() {
      return calls;
    },
    snapshot: () => reply(data),
    listTitles: () => reply(data.titles),
    getTitle: (id) => reply(findTitle(id) ?? null),
    listScenes: (titleId) => reply(data.scenes.filter((scene) => titleId === undefined || scene.titleId === titleId)),
    listDefects: (titleId) =>
      reply(data.defects.filter((defect) => titleId === undefined || defect.titleId === titleId)),
    listInvoices: (author) =>
      reply(data.invoices.filter((invoice) => author === undefined || invoice.author === author)),
    updateStatus(id, status) {
      const title = findTitle(id);
      if (!title) return reply({ ok: false, error: "unknown title", id });
      title.status = status;
      return reply({ ok: true, id, status });
    },
  };
}
