import { partialDeepStrictEqual } from "node:assert";
import { inspect, isDeepStrictEqual } from "node:util";
import { ordersOf, priceOf } from "./tools.ts";

export interface Script {
  code: string;
  expected: unknown;
  /** The value passes `maxOutputBytes`, so `expected` is only a part of it. */
  isCut?: true;
  /** Only Postern has sessions. */
  sessionId?: string;
}

let lastSeed = 1_000_000;

/** It goes into a script's text and its result, so that no cache of either can answer. */
export const nextSeed = (): number => ++lastSeed;

export function check({ code, expected, isCut }: Script, value: unknown): void {
  if (isCut) partialDeepStrictEqual(value, expected);
  if (isCut || isDeepStrictEqual(value, expected)) return;
  throw new Error(`Wrong result: expected ${inspect(expected)} but got ${inspect(value)} from\n${code}`);
}

function totalPrice(firstId: number, count: number): number {
  let total = 0;
  for (let id = firstId; id < firstId + count; id++) total += priceOf(id);
  return total;
}

export function additions(count = 1): Script {
  const seed = nextSeed();
  return { code: `return ${seed}${" + 1".repeat(count)};`, expected: seed + count };
}

export function oneCall(method = "getItem"): Script {
  const id = nextSeed();
  return { code: `return (await Shop.${method}({ id: ${id} })).cents;`, expected: priceOf(id) };
}

export function inNewSession(script: Script): Script {
  return { ...script, sessionId: `session-${nextSeed()}` };
}

export function parallelCalls(count: number, method = "getItem"): Script {
  const seed = nextSeed();
  const code = `
    const ids = Array.from({ length: ${count} }, (_, index) => ${seed} + index);
    const items = await Promise.all(ids.map((id) => Shop.${method}({ id })));
    return items.reduce((total, item) => total + item.cents, 0);`;
  return { code, expected: totalPrice(seed, count) };
}

export function sequentialCalls(count: number, method = "getItem"): Script {
  const seed = nextSeed();
  const code = `
    let total = 0;
    for (let index = 0; index < ${count}; index++) total += (await Shop.${method}({ id: ${seed} + index })).cents;
    return total;`;
  return { code, expected: totalPrice(seed, count) };
}

export function groupedRows(count: number): Script {
  const seed = nextSeed();
  const code = `
    const totals = {};
    for (const { region, cents } of await Shop.listOrders({ count: ${count} })) {
      totals[region] = (totals[region] ?? ${seed}) + cents;
    }
    return totals;`;
  const expected: Record<string, number> = {};
  for (const { region, cents } of ordersOf(count)) expected[region] = (expected[region] ?? seed) + cents;
  return { code, expected };
}

export function returnedRows(count: number): Script {
  const seed = nextSeed();
  const code = `const rows = await Shop.listOrders({ count: ${count} }); return { sum: ${seed} + rows.length, rows };`;
  return { code, expected: { sum: seed + count, rows: ordersOf(1) }, isCut: true };
}

export function sortedNumbers(count: number): Script {
  const seed = nextSeed();
  const code = `
    const numbers = [];
    for (let state = ${seed}; numbers.length < ${count}; numbers.push(state)) state = (state * 48271) % 1000000007;
    numbers.sort((a, b) => a - b);
    return [numbers[0], numbers[${count >> 1}], numbers[${count - 1}]];`;
  const numbers = new Int32Array(count);
  for (let index = 0; index < count; index++) numbers[index] = ((numbers[index - 1] ?? seed) * 48271) % 1000000007;
  numbers.sort();
  return { code, expected: [numbers[0], numbers[count >> 1], numbers[count - 1]] };
}

export function readThenAsk(): Script {
  const id = nextSeed();
  const code = `
    const item = await Shop.getItem({ id: ${id} });
    return item.cents + (await Shop.refundItem({ id: item.id })).cents;`;
  return { code, expected: 2 * priceOf(id) };
}
