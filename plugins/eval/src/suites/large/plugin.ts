import { definePlugin, type Plugin, Type } from "@postern/kernel";
import { closed } from "../../suite.ts";
import { Customer, Order, Region, Standing, Status } from "./data.ts";
import { MAX_BATCH, PAGE_SIZE, type WholesaleService } from "./service.ts";

const page = Type.Optional(Type.Integer({ minimum: 1, description: "From 1, the default." }));
const pageCount = Type.Integer();

/** Three tools, and a namespace that holds those three and nothing more, so that no mode has a shortcut. */
export function wholesale(service: WholesaleService): Plugin {
  return definePlugin({
    id: "wholesale",
    setup(ctx) {
      const listCustomers = ctx.tool({
        name: "wholesale_list_customers",
        description: `List the customers that match every filter, ${PAGE_SIZE} a page, as { items, pageCount }.`,
        input: Type.Object({ region: Type.Optional(Region), standing: Type.Optional(Standing), page }, closed),
        output: Type.Object({ items: Type.Array(Customer), pageCount }),
        effect: "read",
        execute: (query) => service.listCustomers(query),
      });

      const listOrders = ctx.tool({
        name: "wholesale_list_orders",
        description: `List the orders that match every filter, ${PAGE_SIZE} a page, as { items, pageCount }.`,
        input: Type.Object(
          { status: Type.Optional(Status), customerIds: Type.Optional(Type.Array(Type.String())), page },
          closed,
        ),
        output: Type.Object({ items: Type.Array(Order), pageCount }),
        effect: "read",
        execute: (query) => service.listOrders(query),
      });

      const setStatus = ctx.tool({
        name: "wholesale_set_status",
        description: `Set the status of up to ${MAX_BATCH} orders.`,
        input: Type.Object({ ids: Type.Array(Type.String(), { maxItems: MAX_BATCH }), status: Status }, closed),
        output: Type.Object({ updated: Type.Integer() }),
        effect: "write",
        idempotent: true,
        execute: ({ ids, status }) => service.setStatus(ids, status),
      });

      ctx.namespace({
        id: "wholesale",
        globalName: "Wholesale",
        description: "A book wholesaler's customers and orders.",
        createScope: ({ tool }) => ({
          listCustomers: tool(listCustomers),
          listOrders: tool(listOrders),
          setStatus: tool(setStatus),
        }),
      });
    },
  });
}
