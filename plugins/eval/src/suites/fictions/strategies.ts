import type { FictionsService, FictionsTask } from "@postern/fictions";
import { type Call, call, type Plan, type Strategy } from "../../scripted/strategy.ts";
import { sum } from "../../tokens.ts";

export type Snapshot = ReturnType<FictionsService["snapshot"]>;
type Title = Snapshot["titles"][number];

interface Ways {
  /** The one tool that does the whole job. */
  shortcut: Call;
  /** With the six plain tools: turn by turn, and as a script. */
  plan(): Plan;
  script: string;
}

const PROMOTION = { id: "PX-73", status: "preproduction" };

const WAYS: Record<FictionsTask["id"], Ways> = {
  "risk-audit": {
    shortcut: { name: "fictions_risk_audit" },
    // Filtering by title would take a further turn, which costs more than these short lists.
    *plan() {
      const lists = yield ["titles", "scenes", "defects"].map((list) => ({ name: `fictions_list_${list}` }));
      const [titles, scenes, defects] = lists as [Title[], Snapshot["scenes"], Snapshot["defects"]];
      const { id, lead, status } = titles.toSorted((a, b) => b.riskScore - a.riskScore)[0] as Title;
      const unresolvedDefects = defects.filter(({ titleId, state }) => titleId === id && state === "open").length;
      const blockedScenes = scenes.flatMap((scene) => (scene.titleId === id && scene.blocked ? [scene.id] : []));
      return { task: "risk-audit", id, lead, status, unresolvedDefects, blockedScenes };
    },
    script: `const titles = await tools.fictions_list_titles({});
const { id, lead, status } = titles.sort((a, b) => b.riskScore - a.riskScore)[0];
const [scenes, defects] = await Promise.all([
  tools.fictions_list_scenes({ titleId: id }),
  tools.fictions_list_defects({ titleId: id }),
]);
const unresolvedDefects = defects.filter((d) => d.state === "open").length;
const blockedScenes = scenes.filter((s) => s.blocked).map((s) => s.id);
return { task: "risk-audit", id, lead, status, unresolvedDefects, blockedScenes };`,
  },
  promote: {
    shortcut: { name: "fictions_promote_if_ready", input: PROMOTION },
    *plan() {
      const { id } = PROMOTION;
      const [title, scenes] = (yield [
        { name: "fictions_get_title", input: { id } },
        { name: "fictions_list_scenes", input: { titleId: id } },
      ]) as [Title, Snapshot["scenes"]];
      const totalPages = sum(scenes.map(({ pages }) => pages));
      const ready = totalPages < 110 && title.dependencies.every(({ cleared }) => cleared);
      const { status } = ready ? yield* call<Title>("fictions_update_status", PROMOTION) : title;
      return { task: "promote", id, action: ready ? "updated" : "blocked", totalPages, finalStatus: status };
    },
    script: `const id = "PX-73";
const [title, scenes] = await Promise.all([tools.fictions_get_title({ id }), tools.fictions_list_scenes({ titleId: id })]);
const totalPages = scenes.reduce((sum, s) => sum + s.pages, 0);
const ready = totalPages < 110 && title.dependencies.every((d) => d.cleared);
const { status } = ready ? await tools.fictions_update_status({ id, status: "preproduction" }) : title;
return { task: "promote", id, action: ready ? "updated" : "blocked", totalPages, finalStatus: status };`,
  },
  invoice: {
    shortcut: { name: "fictions_unpaid_over", input: { amount: 5000 } },
    *plan() {
      const invoices = yield* call<Snapshot["invoices"]>("fictions_list_invoices");
      const due = invoices.filter(({ paid, amount }) => !paid && amount > 5000);
      const totalUnpaidOver5000 = sum(due.map(({ amount }) => amount));
      return { task: "invoice", invoiceIds: due.map(({ id }) => id), totalUnpaidOver5000 };
    },
    script: `const due = (await tools.fictions_list_invoices({})).filter((i) => !i.paid && i.amount > 5000);
const totalUnpaidOver5000 = due.reduce((sum, i) => sum + i.amount, 0);
return { task: "invoice", invoiceIds: due.map((i) => i.id), totalUnpaidOver5000 };`,
  },
};

/** In every mode, it takes the shortest way that the request offers. */
export function strategyFor(id: FictionsTask["id"], namespaceScript: string): Strategy {
  const { shortcut, plan, script } = WAYS[id];
  const { name, input = {} } = shortcut;
  return {
    regular: (offers) => (offers(name) ? call(name, input) : plan()),
    script(offers) {
      if (offers("const Fictions")) return namespaceScript;
      return offers(name) ? `return await tools.${name}(${JSON.stringify(input)});` : script;
    },
  };
}
