import { type PluginContext, Type } from "@postern/kernel";
import { Defect, Invoice, Scene, Status, StatusUpdate, Title, TitleId } from "./schemas.ts";
import type { FictionsService } from "./service.ts";

/** One tool for each endpoint of the service. A script calls them as `tools.fictions_get_title({ id })`. */
export function registerTools(ctx: PluginContext, service: FictionsService): void {
  // A misspelt filter must be an error: ignored, it would return every record.
  const closed = { additionalProperties: false };

  ctx.tool({
    name: "fictions_list_titles",
    description: "List every title.",
    input: Type.Object({}, closed),
    output: Type.Array(Title),
    effect: "read",
    execute: () => service.listTitles(),
  });

  ctx.tool({
    name: "fictions_get_title",
    description: "Get one title, or null if the id is unknown.",
    input: Type.Object({ id: TitleId }, closed),
    output: Type.Union([Title, Type.Null()]),
    effect: "read",
    execute: ({ id }) => service.getTitle(id),
  });

  ctx.tool({
    name: "fictions_list_scenes",
    description: "List the scenes of one title, or of all.",
    input: Type.Object({ titleId: Type.Optional(TitleId) }, closed),
    output: Type.Array(Scene),
    effect: "read",
    execute: ({ titleId }) => service.listScenes(titleId),
  });

  ctx.tool({
    name: "fictions_list_defects",
    description: "List the defects, open and closed, of one title, or of all.",
    input: Type.Object({ titleId: Type.Optional(TitleId) }, closed),
    output: Type.Array(Defect),
    effect: "read",
    execute: ({ titleId }) => service.listDefects(titleId),
  });

  ctx.tool({
    name: "fictions_list_invoices",
    description: "List the invoices, paid and unpaid, of one author, or of all.",
    input: Type.Object({ author: Type.Optional(Type.String({ description: "The author's full name." })) }, closed),
    output: Type.Array(Invoice),
    effect: "read",
    execute: ({ author }) => service.listInvoices(author),
  });

  ctx.tool({
    name: "fictions_update_status",
    description: "Set a title's status.",
    input: Type.Object({ id: TitleId, status: Status }, closed),
    output: StatusUpdate,
    // A write waits for approval, unless the policy allows it.
    effect: "write",
    // Setting the same status twice does no harm, so the kernel may retry it after a crash.
    idempotent: true,
    summarize: ({ id, status }) => `Set the status of ${id} to ${status}`,
    execute: ({ id, status }) => service.updateStatus(id, status),
  });
}
