import { createFictionsService, type FictionsService, fictions, fictionsTasks } from "@postern/fictions";
import type { Suite } from "../../suite.ts";
import { type Snapshot, strategyFor } from "./strategies.ts";

const PLAIN_TOOLS = ["fictions_list_*", "fictions_get_title", "fictions_update_status"];
const NAMESPACE_TOOLS = [
  "fictions_snapshot",
  "fictions_risk_audit",
  "fictions_promote_if_ready",
  "fictions_unpaid_over",
];

/** Three tasks on the Fictions example's 17 records. */
export function fictionsSuite(createService: () => FictionsService = createFictionsService): Suite<Snapshot> {
  return {
    name: "fictions",
    setup() {
      const service = createService();
      return { plugins: [fictions({ service })], state: () => service.snapshot(), serviceCalls: () => service.calls };
    },
    tools: { regular: PLAIN_TOOLS, "code-catalog": PLAIN_TOOLS, "code-namespace": NAMESPACE_TOOLS },
    tasks: fictionsTasks.map(({ id, prompt, expected, script }) => ({
      id,
      prompt,
      expected,
      counts: ["unresolvedDefects"],
      change({ titles }) {
        if (!("finalStatus" in expected)) return;
        for (const title of titles) if (title.id === expected.id) title.status = expected.finalStatus;
      },
      scripted: strategyFor(id, script),
    })),
  };
}
