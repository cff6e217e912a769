import type { Promotion, RiskAudit, UnpaidInvoices } from "./schemas.ts";

export interface FictionsTask {
  id: "risk-audit" | "promote" | "invoice";
  /** States the job and the keys of the answer. */
  prompt: string;
  /** What a model would write against the `Fictions` namespace. */
  script: string;
  /** The right answer, on fresh data. */
  expected: RiskAudit | Promotion | UnpaidInvoices;
}

export const fictionsTasks: readonly FictionsTask[] = [
  {
    id: "risk-audit",
    prompt:
      "Audit the title with the highest risk score. Answer with one JSON object with the keys " +
      'task ("risk-audit"), id, lead, status, unresolvedDefects (how many are open) and blockedScenes (their ids).',
    script: "return await Fictions.riskAudit();",
    expected: {
      task: "risk-audit",
      id: "NM-12",
      lead: "Oren Quill",
      status: "revision",
      unresolvedDefects: 3,
      blockedScenes: ["NM-12-S2"],
    },
  },
  {
    id: "promote",
    prompt:
      'Move PX-73 to the status "preproduction" if it has under 110 pages and all its dependencies are cleared. ' +
      'Answer with one JSON object with the keys task ("promote"), id, action ("updated" or "blocked"), ' +
      "totalPages and finalStatus.",
    script: 'return await Fictions.promoteIfReady("PX-73", "preproduction");',
    expected: { task: "promote", id: "PX-73", action: "updated", totalPages: 96, finalStatus: "preproduction" },
  },
  {
    id: "invoice",
    prompt:
      "Find the unpaid invoices over 5000. Answer with one JSON object with the keys " +
      'task ("invoice"), invoiceIds and totalUnpaidOver5000 (their sum).',
    script: "return await Fictions.unpaidOver(5000);",
    expected: { task: "invoice", invoiceIds: ["I-201"], totalUnpaidOver5000: 6100 },
  },
];
