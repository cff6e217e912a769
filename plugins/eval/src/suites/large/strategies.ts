import { call, type Offers, type Plan, type Strategy } from "../../scripted/strategy.ts";
import { sum } from "../../tokens.ts";
import type { Customer, Order } from "./data.ts";
import { MAX_BATCH, type Page } from "./service.ts";

/** The first page tells how many there are. All the others are asked for in one turn. */
function* listAll<Item>(name: string, query: object): Plan<Item[]> {
  const { items, pageCount } = yield* call<Page<Item>>(name, query);
  if (pageCount <= 1) return items;
  const pages = Array.from({ length: pageCount - 1 }, (_, index) => index + 2);
  const rest = (yield pages.map((page) => ({ name, input: { ...query, page } }))) as Page<Item>[];
  return items.concat(rest.flatMap((page) => page.items));
}

/** Has the service filter both sides of the join. */
function* ordersOf(filter: Partial<Customer>, status: Order["status"]): Plan<[Order[], Customer[]]> {
  const customers = yield* listAll<Customer>("wholesale_list_customers", filter);
  const customerIds = customers.map(({ id }) => id);
  return [yield* listAll<Order>("wholesale_list_orders", { status, customerIds }), customers];
}

function centsOf(orders: Order[]): number {
  return sum(orders.map(({ totalCents }) => totalCents));
}

/** Each key with its orders' total, highest first. */
function ranked(orders: Order[], keyOf: (order: Order) => string): [key: string, cents: number][] {
  const totals = [...Map.groupBy(orders, keyOf)].map(([key, group]): [string, number] => [key, centsOf(group)]);
  return totals.sort((a, b) => b[1] - a[1]);
}

const IN_NAMESPACE = {
  customers: "Wholesale.listCustomers",
  orders: "Wholesale.listOrders",
  setStatus: "Wholesale.setStatus",
};
const IN_CATALOG = {
  customers: "tools.wholesale_list_customers",
  orders: "tools.wholesale_list_orders",
  setStatus: "tools.wholesale_set_status",
};

const PAGING = `async function all(list, query) {
  const first = await list(query);
  const pages = Array.from({ length: first.pageCount - 1 }, (_, i) => list({ ...query, page: i + 2 }));
  return [first, ...(await Promise.all(pages))].flatMap((page) => page.items);
}`;

function script(write: (callees: typeof IN_CATALOG) => string): (offers: Offers) => string {
  return (offers) => `${PAGING}\n${write(offers("const Wholesale") ? IN_NAMESPACE : IN_CATALOG)}`;
}

export const revenue: Strategy = {
  *regular() {
    const orders = yield* listAll<Order>("wholesale_list_orders", { status: "delivered" });
    const [best] = ranked(orders, ({ placedOn }) => placedOn.slice(0, 7));
    return { orders: orders.length, totalCents: centsOf(orders), bestMonth: best?.[0] };
  },
  script: script(
    ({ orders }) => `const orders = await all(${orders}, { status: "delivered" });
const months = {};
let totalCents = 0;
for (const order of orders) {
  const month = order.placedOn.slice(0, 7);
  months[month] = (months[month] ?? 0) + order.totalCents;
  totalCents += order.totalCents;
}
return { orders: orders.length, totalCents, bestMonth: Object.keys(months).sort((a, b) => months[b] - months[a])[0] };`,
  ),
};

export const topCustomers: Strategy = {
  *regular() {
    const [orders, customers] = yield* ordersOf({ region: "north" }, "delivered");
    const names = new Map(customers.map(({ id, name }) => [id, name]));
    const top = ranked(orders, ({ customerId }) => customerId).slice(0, 3);
    return { top: top.map(([id, totalCents]) => ({ name: names.get(id), totalCents })) };
  },
  script: script(
    ({ customers, orders }) => `const customers = await all(${customers}, { region: "north" });
const orders = await all(${orders}, { status: "delivered", customerIds: customers.map((c) => c.id) });
const totals = new Map(customers.map((c) => [c.id, { name: c.name, totalCents: 0 }]));
for (const order of orders) totals.get(order.customerId).totalCents += order.totalCents;
return { top: [...totals.values()].sort((a, b) => b.totalCents - a.totalCents).slice(0, 3) };`,
  ),
};

export const holdOverdue: Strategy = {
  *regular() {
    const [orders] = yield* ordersOf({ standing: "overdue" }, "pending");
    const batches = Map.groupBy(orders, (_, index) => Math.floor(index / MAX_BATCH));
    const calls = [...batches.values()].map((batch) => ({
      name: "wholesale_set_status",
      input: { ids: batch.map(({ id }) => id), status: "held" },
    }));
    const results = (calls.length > 0 ? yield calls : []) as { updated: number }[];
    return { held: sum(results.map(({ updated }) => updated)), totalCents: centsOf(orders) };
  },
  script: script(
    ({ customers, orders, setStatus }) => `const customers = await all(${customers}, { standing: "overdue" });
const orders = await all(${orders}, { status: "pending", customerIds: customers.map((c) => c.id) });
let held = 0;
for (let i = 0; i < orders.length; i += ${MAX_BATCH}) {
  const ids = orders.slice(i, i + ${MAX_BATCH}).map((o) => o.id);
  held += (await ${setStatus}({ ids, status: "held" })).updated;
}
return { held, totalCents: orders.reduce((sum, o) => sum + o.totalCents, 0) };`,
  ),
};
