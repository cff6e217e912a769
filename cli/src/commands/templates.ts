/** What `postern init` writes, by path. */
export const TEMPLATES: Record<string, string> = {
  "postern.config.ts": `import { defineConfig } from "postern";
import { check } from "postern/check";
import { memory } from "postern/memory";
import { preview } from "postern/preview";
import { repair } from "postern/repair";
import shop from "./plugins/shop.ts";

export default defineConfig({
  plugins: [shop, preview(), repair(), check(), memory()],
  // Tool-name globs. Where none matches, reads run and writes ask.
  policy: { allow: [], ask: [], deny: [] },
});
`,

  "plugins/shop.ts": `import { definePlugin, Type } from "postern";

const Order = Type.Object({ id: Type.String(), item: Type.String(), cents: Type.Integer(), damaged: Type.Boolean() });

const orders = [
  { id: "A-1", item: "Teapot", cents: 3200, damaged: false },
  { id: "A-2", item: "Mirror", cents: 5400, damaged: true },
  { id: "A-3", item: "Lamp", cents: 2500, damaged: false },
];

export default definePlugin({
  id: "shop",
  setup(ctx) {
    const listOrders = ctx.tool({
      name: "shop_list_orders",
      description: "List all orders.",
      input: Type.Object({}),
      output: Type.Array(Order),
      effect: "read",
      execute: () => orders,
    });

    const refund = ctx.tool({
      name: "shop_refund",
      description: "Refund an order.",
      input: Type.Object({ id: Type.String() }),
      output: Type.Object({ id: Type.String(), refundedCents: Type.Integer() }),
      effect: "write",
      summarize: ({ id }) => \`Refund order \${id}\`,
      execute({ id }) {
        const order = orders.find((candidate) => candidate.id === id);
        if (!order) throw new Error(\`There is no order \${id}.\`);
        // Call your payment service here.
        return { id, refundedCents: order.cents };
      },
    });

    ctx.namespace({
      id: "shop",
      globalName: "Shop",
      description: "Orders and refunds.",
      createScope: ({ tool }) => ({ listOrders: tool(listOrders), refund: tool(refund) }),
    });
  },
});
`,

  "scripts/orders.ts": `// A script runs in the sandbox. It has the plugins' namespaces, and no modules, files or network.
const orders = await Shop.listOrders({});
console.log(\`Found \${orders.length} orders.\`);
return { totalCents: orders.reduce((sum, order) => sum + order.cents, 0) };
`,

  "scripts/refund.ts": `// A refund is a write, so the script pauses at it until someone approves.
const damaged = (await Shop.listOrders({})).filter((order) => order.damaged);
return await Promise.all(damaged.map(({ id }) => Shop.refund({ id })));
`,
};
