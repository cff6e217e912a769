import { definePlugin, type Plugin, Type } from "@postern/kernel";

const Order = Type.Object({ id: Type.String(), titleId: Type.String(), total: Type.Integer() });
const TITLES = ["NM-12", "PX-73", "NM-12", "RS-40", "PX-73"];

/** 100 pre-orders of Fictions' titles, 40 of them for NM-12. `cancelled` lists each cancellation that arrives. */
export function preorders(): { plugin: Plugin; cancelled: string[] } {
  const orders = Array.from({ length: 100 }, (_, n) => ({
    id: `P-${100 + n}`,
    titleId: TITLES[n % 5] as string,
    total: 18 + (n % 7),
  }));
  const cancelled: string[] = [];
  const plugin = definePlugin({
    id: "preorders",
    setup(ctx) {
      ctx.tool({
        name: "list",
        description: "The pre-orders of a title.",
        input: Type.Object({ titleId: Type.String() }),
        output: Type.Array(Order),
        effect: "read",
        execute: ({ titleId }) => orders.filter((order) => order.titleId === titleId),
      });
      ctx.tool({
        name: "cancel",
        description: "Cancel a pre-order.",
        input: Type.Object({ id: Type.String() }),
        execute: ({ id }) => void cancelled.push(id),
      });
      ctx.namespace({ id: "preorders", globalName: "Preorders" });
    },
  });
  return { plugin, cancelled };
}
