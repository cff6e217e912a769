// An evaluation suite and QA lanes, at a scale.
import type { Suite } from "../../../plugins/eval/src/index.ts";
import type { Lane, Scenario } from "../../../plugins/qa/src/index.ts";
import { built } from "../harness/built.ts";

export const ORDERS = 4000;
export const SCENARIOS = 10;

export async function suiteOf(scale: number): Promise<Suite> {
  const { largeSuite }: typeof import("../../../plugins/eval/src/index.ts") = await import(built("eval"));
  return largeSuite({ orders: ORDERS * scale }) as Suite;
}

/** A built-in lane under the name "many", with scenarios of one exchange each. */
export async function laneOf(name: string, scale: number): Promise<Lane> {
  const { builtInLanes }: typeof import("../../../plugins/qa/src/index.ts") = await import(built("qa"));
  const scenarios = Array.from(
    { length: SCENARIOS * scale },
    (_, index): Scenario => ({
      id: `ask-${index}`,
      title: "A direct message is answered",
      timeoutMs: 60_000,
      run: async (t) => void (await t.chat("direct").ask()),
    }),
  );
  const lane = builtInLanes.find((builtIn) => builtIn.name === name) as Lane;
  return { ...lane, name: "many", scenarios, alwaysOn: [], profiles: {} };
}
