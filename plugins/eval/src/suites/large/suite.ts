import { Type, validated } from "@postern/kernel";
import { closed, type Suite } from "../../suite.ts";
import { generateLedger, type Ledger } from "./data.ts";
import { rightAnswers } from "./expected.ts";
import { wholesale } from "./plugin.ts";
import { createWholesaleService } from "./service.ts";
import { holdOverdue, revenue, topCustomers } from "./strategies.ts";

export interface LargeOptions {
  /** 4,000 when left out, at which `regular` still fits a window of 128,000 tokens. One customer for every ten. */
  orders?: number;
  seed?: number;
}

const Options = Type.Object(
  {
    orders: Type.Integer({ minimum: 500, maximum: 100_000, default: 4000 }),
    seed: Type.Integer({ minimum: 0, default: 1 }),
  },
  closed,
);

const ANSWER = "Answer with one JSON object with the";

/** Paging, a join and a bulk change, on a generated ledger. */
export function largeSuite(options: LargeOptions = {}): Suite<Ledger> {
  const { orders, seed } = validated(Options, options, "options", "invalid_config");
  const ledger = generateLedger(orders, seed);
  const right = rightAnswers(ledger);
  return {
    name: "large",
    setup() {
      const data = structuredClone(ledger);
      const service = createWholesaleService(data);
      return { plugins: [wholesale(service)], state: () => data, serviceCalls: () => service.calls };
    },
    tasks: [
      {
        id: "revenue",
        prompt:
          `Add up the delivered orders. ${ANSWER} keys orders (how many), totalCents (their sum) ` +
          "and bestMonth (the YYYY-MM in which the largest sum of them was placed).",
        expected: right.revenue,
        scripted: revenue,
      },
      {
        id: "top-customers",
        prompt:
          "Find the three customers in the north region whose delivered orders add up to the most. " +
          `${ANSWER} key top: a list of { name, totalCents }, highest first.`,
        expected: right.topCustomers,
        ordered: ["top"],
        scripted: topCustomers,
      },
      {
        id: "hold-overdue",
        prompt:
          'Set every pending order of every overdue customer to "held". ' +
          `${ANSWER} keys held (how many orders) and totalCents (their sum).`,
        expected: right.hold,
        counts: ["held"],
        change(state) {
          const held = new Set(right.heldIds);
          for (const order of state.orders) if (held.has(order.id)) order.status = "held";
        },
        scripted: holdOverdue,
      },
    ],
  };
}
