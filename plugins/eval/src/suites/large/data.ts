import { type Static, Type } from "@postern/kernel";

const REGIONS = ["north", "south", "east", "west"] as const;
const STATUSES = ["pending", "held", "shipped", "delivered", "cancelled"] as const;
const ORDERS_PER_CUSTOMER = 10;

export const Region = Type.Enum(REGIONS);
export const Status = Type.Enum(STATUSES);
export const Standing = Type.Enum(["good", "overdue"]);

export const Customer = Type.Object({ id: Type.String(), name: Type.String(), region: Region, standing: Standing });
export type Customer = Static<typeof Customer>;

export const Order = Type.Object({
  id: Type.String(),
  customerId: Type.String(),
  placedOn: Type.String({ description: "YYYY-MM-DD." }),
  status: Status,
  copies: Type.Integer(),
  totalCents: Type.Integer(),
});
export type Order = Static<typeof Order>;

export interface Ledger {
  customers: Customer[];
  orders: Order[];
}

/** A book wholesaler's year. The same size and seed always give the same records. */
export function generateLedger(orderCount: number, seed: number): Ledger {
  const below = seededIntegers(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const statusAt = (percent: number): Order["status"] =>
    percent < 60 ? "delivered" : percent < 80 ? "pending" : percent < 93 ? "shipped" : "cancelled";

  const customers = Array.from(
    { length: Math.ceil(orderCount / ORDERS_PER_CUSTOMER) },
    (_, index): Customer => ({
      id: `C-${101 + index}`,
      name: `Bookshop ${index + 1}`,
      region: pick(REGIONS),
      standing: below(100) < 15 ? "overdue" : "good",
    }),
  );
  const orders = Array.from({ length: orderCount }, (_, index): Order => {
    const copies = 1 + below(60);
    return {
      id: `O-${10_001 + index}`,
      customerId: pick(customers).id,
      placedOn: new Date(Date.UTC(2025, 0, 1 + below(365))).toISOString().slice(0, 10),
      status: statusAt(below(100)),
      copies,
      totalCents: copies * (600 + below(2400)),
    };
  });
  return { customers, orders };
}

/** The Lehmer generator "minstd". Its products stay exact in a double, so every platform draws the same numbers. */
function seededIntegers(seed: number): (limit: number) => number {
  const modulus = 2 ** 31 - 1;
  let state = (seed % (modulus - 1)) + 1;
  return (limit) => {
    state = (state * 48_271) % modulus;
    return Math.floor((state / modulus) * limit);
  };
}
