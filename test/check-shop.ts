// A shop with each kind of schema that the checker must tell apart.
import { Type } from "@postern/kernel";
import { z } from "zod";

const closed = (fields) => Type.Object(fields, { additionalProperties: false });
const [text, number] = [Type.String(), Type.Number()];
const status = Type.Enum(["pending", "delivered", "cancelled"]);
const summary = { id: text, status };
const Order = closed({
  ...summary,
  total: number,
  note: Type.Optional(text),
  items: Type.Array(closed({ name: text, price: number, options: Type.Record(text, text) })),
  payment: Type.Union([
    closed({ kind: Type.Literal("card"), last4: text }),
    closed({ kind: Type.Literal("gift"), balance: number }),
  ]),
});
const orders = ["1", "2"].map((id) => ({
  id,
  status: "pending",
  total: 30,
  items: [{ name: "Lamp", price: 30, options: { color: "red" } }],
  payment: { kind: "card", last4: "4242" },
}));
const byId = closed({ id: text });

/** `writes` receives the name of each write that is made. */
export function shop(writes = []) {
  return {
    id: "shop",
    setup(ctx) {
      const add = (name, effect, input, output, result, more = {}) => {
        const execute = () => {
          if (effect === "write") writes.push(name);
          return result;
        };
        return ctx.tool({ name, description: name, effect, input, output, execute, ...more });
      };
      const page = closed({ orders: Type.Array(Order), next: Type.Union([text, Type.Null()]) });
      const filter = closed({ status: Type.Optional(status), cursor: Type.Optional(Type.Unknown()) });
      const user = Type.Object({ name: text, email: text, tags: Type.Array(text) });
      const hidden = { name: "Ada", email: "a@example.com", tags: [], emails: ["b@example.com"], plan: { tier: 2 } };
      const reason = Type.Enum(["duplicate", "unwanted"]);
      const target = Type.Union([closed({ email: text }), closed({ phone: text, country: number })]);
      const message = Type.Object({ to: Type.Array(target), subject: Type.Optional(text), at: Type.Optional(text) });
      const tools = {
        touch: add("touch", "write", closed({})),
        getOrder: add("get_order", "read", byId, Order, orders[0]),
        getSummary: add("get_summary", "read", byId, closed(summary), { id: "1", status: "pending" }),
        listOrders: add("list_orders", "read", filter, page, { orders, next: null }),
        getUser: add("get_user", "read", byId, user, hidden),
        getStore: add("get_store", "read", closed({}), Type.Object({ city: text, open: Type.Boolean() }), {
          city: "Oslo",
          open: true,
        }),
        getLegacy: add("get_legacy", "read", byId, closed({ total: number }), { totl: 1 }, { checkOutput: false }),
        getRaw: add("get_raw", "read", Type.Object({}), undefined, { rows: [{ totl: 1 }], label: "a" }),
        cancel: add("cancel", "write", closed({ id: text, reason }), Order, orders[0]),
        notify: add("notify", "write", message),
        credit: add("credit", "write", z.object({ amount: z.coerce.number() }), z.object({ balance: z.number() }), {
          balance: 1,
        }),
      };
      ctx.namespace({
        id: "shop",
        globalName: "Shop",
        createScope: ({ tool, alias }) => ({
          ...Object.fromEntries(Object.entries(tools).map(([name, handle]) => [name, tool(handle)])),
          byId: tool("get_order", ([id]) => ({ id: String(id) }), { parameters: { id: text } }),
          get_order: alias(tool("get_order")),
          old: alias({ find: tool("get_order") }),
          admin: { find: tool("get_order") },
          currency: "EUR",
        }),
      });
    },
  };
}
