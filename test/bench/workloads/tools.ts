import { setTimeout as sleep } from "node:timers/promises";

type Schema = { type: string } & Record<string, unknown>;

/** Every contender gets the same ones. Scripts call them as `Shop.<method>`. */
export interface Tool {
  method: string;
  description: string;
  effect: "read" | "write";
  input: Schema;
  output: Schema;
  // biome-ignore lint/suspicious/noExplicitAny: its shape follows from `input`
  execute(input: any): Promise<unknown>;
}

export interface Order {
  id: number;
  customer: string;
  region: string;
  cents: number;
  paid: boolean;
  note: string;
}

const REGIONS = ["north", "south", "east", "west", "central"];
const NOTE = "Leave the parcel with the neighbour if nobody answers, and ring twice before you go. Thank you.";
const orderLists = new Map<number, Order[]>();

export const priceOf = (id: number): number => 100 + (id % 9973);

/** About 200 bytes of JSON each. They are made once, so that the tool itself costs nothing. */
export function ordersOf(count: number): Order[] {
  const orders =
    orderLists.get(count) ??
    Array.from({ length: count }, (_, id) => ({
      id,
      customer: `customer-${id % 700}@example.com`,
      region: REGIONS[id % REGIONS.length] as string,
      cents: priceOf(id * 31),
      paid: id % 3 !== 0,
      note: NOTE,
    }));
  orderLists.set(count, orders);
  return orders;
}

function object(properties: Record<string, Schema>): Schema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const natural = { type: "integer", minimum: 0 };
const text = { type: "string" };
const item = object({ id: natural, name: text, cents: natural });
const region = { type: "string", enum: REGIONS };
const order = object({ id: natural, customer: text, region, cents: natural, paid: { type: "boolean" }, note: text });

const byId = {
  input: object({ id: natural }),
  output: item,
  execute: async ({ id }: { id: number }) => ({ id, name: `Item ${id}`, cents: priceOf(id) }),
};

export const TOOLS: Tool[] = [
  { ...byId, method: "getItem", description: "Get an item.", effect: "read" },
  { ...byId, method: "reserveItem", description: "Reserve an item.", effect: "write" },
  { ...byId, method: "refundItem", description: "Refund an item.", effect: "write" },
  {
    ...byId,
    method: "getRemoteItem",
    description: "Get an item from a service that takes 20 ms.",
    effect: "read",
    execute: (input) => sleep(20, input).then(byId.execute),
  },
  {
    method: "listOrders",
    description: "List orders.",
    effect: "read",
    input: object({ count: natural }),
    output: { type: "array", items: order },
    execute: async ({ count }) => ordersOf(count),
  },
];
