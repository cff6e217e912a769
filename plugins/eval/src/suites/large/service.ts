import type { Customer, Ledger, Order } from "./data.ts";

export const PAGE_SIZE = 100;
export const MAX_BATCH = 200;

export interface Page<Item> {
  items: Item[];
  pageCount: number;
}

type Query<Item, Key extends keyof Item> = Partial<Pick<Item, Key>> & { page?: number };

/** A paged API over the ledger, which it changes in place. It filters, and does not aggregate or join. */
export interface WholesaleService {
  readonly calls: number;
  listCustomers(query: Query<Customer, "region" | "standing">): Page<Customer>;
  listOrders(query: Query<Order, "status"> & { customerIds?: string[] }): Page<Order>;
  /** Throws, and changes nothing, if an id is unknown. */
  setStatus(ids: readonly string[], status: Order["status"]): { updated: number };
}

export function createWholesaleService({ customers, orders }: Ledger): WholesaleService {
  let calls = 0;
  /** Each query's matches until the next write, or paging through them would cost the square of their number. */
  const found = new Map<string, unknown[]>();
  const ordersById = new Map(orders.map((order) => [order.id, order]));

  function pageOf<Item>(source: unknown, items: () => Item[], page: number, fields: Partial<Item>): Page<Item> {
    calls += 1;
    const wanted = Object.entries(fields) as [keyof Item, unknown][];
    const query = JSON.stringify([source, wanted]);
    const matches =
      (found.get(query) as Item[] | undefined) ??
      items().filter((item) => wanted.every(([key, value]) => item[key] === value));
    found.set(query, matches);
    return {
      items: structuredClone(matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)),
      pageCount: Math.ceil(matches.length / PAGE_SIZE),
    };
  }

  return {
    get calls() {
      return calls;
    },
    listCustomers: ({ page = 1, ...fields }) => pageOf<Customer>("customers", () => customers, page, fields),
    listOrders({ page = 1, customerIds, ...fields }) {
      const ids = customerIds && new Set(customerIds);
      const theirs = () => orders.filter((order) => ids?.has(order.customerId) ?? true);
      return pageOf<Order>(customerIds ?? "orders", theirs, page, fields);
    },
    setStatus(ids, status) {
      calls += 1;
      const unknown = ids.find((id) => !ordersById.has(id));
      if (unknown !== undefined) throw new Error(`There is no order ${unknown}. Nothing was changed.`);
      found.clear();
      for (const id of ids) (ordersById.get(id) as Order).status = status;
      return { updated: new Set(ids).size };
    },
  };
}
