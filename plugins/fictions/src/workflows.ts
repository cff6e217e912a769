import type { Promotion, RiskAudit, UnpaidInvoices } from "./schemas.ts";
import type { FictionsService } from "./service.ts";

/** A title is ready only while it has fewer pages than this. */
export const PAGE_LIMIT = 110;

export function riskAudit(service: FictionsService): RiskAudit {
  const { titles, scenes, defects } = service.snapshot();
  const { id, lead, status } = titles.reduce((worst, title) => (title.riskScore > worst.riskScore ? title : worst));
  return {
    task: "risk-audit",
    id,
    lead,
    status,
    unresolvedDefects: defects.filter((defect) => defect.titleId === id && defect.state === "open").length,
    blockedScenes: scenes.filter((scene) => scene.titleId === id && scene.blocked).map((scene) => scene.id),
  };
}

export function promoteIfReady(service: FictionsService, id: string, status: string): Promotion {
  const title = service.getTitle(id);
  if (!title) return { ok: false, error: "unknown title", id };

  const totalPages = service.listScenes(id).reduce((sum, scene) => sum + scene.pages, 0);
  const ready = totalPages < PAGE_LIMIT && title.dependencies.every((dependency) => dependency.cleared);
  if (!ready) return { task: "promote", id, action: "blocked", totalPages, finalStatus: title.status };

  const update = service.updateStatus(id, status);
  return update.ok ? { task: "promote", id, action: "updated", totalPages, finalStatus: update.status } : update;
}

export function unpaidOver(service: FictionsService, amount: number): UnpaidInvoices {
  const unpaid = service.listInvoices().filter((invoice) => !invoice.paid && invoice.amount > amount);
  return {
    task: "invoice",
    invoiceIds: unpaid.map((invoice) => invoice.id),
    totalUnpaidOver5000: unpaid.reduce((sum, invoice) => sum + invoice.amount, 0),
  };
}
