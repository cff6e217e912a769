import { type PluginContext, Type } from "@postern/kernel";
import { Promotion, RiskAudit, Snapshot, Status, TitleId, UnpaidInvoices } from "./schemas.ts";
import type { FictionsService } from "./service.ts";
import { PAGE_LIMIT, promoteIfReady, riskAudit, unpaidOver } from "./workflows.ts";

const Amount = Type.Number({ description: "An invoice of exactly this amount is left out." });

/** The global `Fictions`. Each method stands on a tool, so validation, policy and approval apply to it. */
export function registerNamespace(ctx: PluginContext, service: FictionsService): void {
  const snapshot = ctx.tool({
    name: "fictions_snapshot",
    description: "Get all titles, scenes, defects and invoices at once.",
    input: Type.Object({}),
    output: Snapshot,
    effect: "read",
    execute: () => service.snapshot(),
  });

  const audit = ctx.tool({
    name: "fictions_risk_audit",
    description: "Audit the riskiest title: its count of open defects, and its blocked scenes.",
    input: Type.Object({}),
    output: RiskAudit,
    effect: "read",
    execute: () => riskAudit(service),
  });

  const promote = ctx.tool({
    name: "fictions_promote_if_ready",
    description: `Set a title's status if it has under ${PAGE_LIMIT} pages and all its dependencies are cleared.`,
    input: Type.Object({ id: TitleId, status: Status }),
    output: Promotion,
    effect: "write",
    idempotent: true,
    summarize: ({ id, status }) => `Move ${id} to ${status} if it is ready`,
    execute: ({ id, status }) => promoteIfReady(service, id, status),
  });

  const unpaid = ctx.tool({
    name: "fictions_unpaid_over",
    description: "Find the unpaid invoices above an amount, and their sum.",
    input: Type.Object({ amount: Amount }),
    output: UnpaidInvoices,
    effect: "read",
    execute: ({ amount }) => unpaidOver(service, amount),
  });

  ctx.namespace({
    id: "fictions",
    globalName: "Fictions",
    description: "Book production: titles, scenes, defects and invoices.",
    prompt: "Prefer the Fictions method that does the whole job. Use Fictions.snapshot() for any other question.",
    // The namespace and its prompt are shown only to a session that can see all of these.
    requiredToolNames: [snapshot.name, audit.name, promote.name, unpaid.name],
    // A mapper turns positional arguments into the tool's input, and `parameters` declares them to the model.
    createScope: ({ tool }) => ({
      snapshot: tool(snapshot, () => ({}), { parameters: {} }),
      riskAudit: tool(audit, () => ({}), { parameters: {} }),
      promoteIfReady: tool(promote, ([id, status]) => ({ id, status }), {
        parameters: { id: TitleId, status: Status },
      }),
      unpaidOver: tool(unpaid, ([amount]) => ({ amount }), { parameters: { amount: Amount } }),
    }),
  });
}
