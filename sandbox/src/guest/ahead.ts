// A long list in a result comes in pieces, ahead of the delivery that hands it to the script.
import type { Delivery } from "@postern/protocol";

type Pieces = [last: unknown[], earlier: Pieces | undefined];

const { parse } = JSON;
const { apply } = Reflect;
const { concat, unshift } = Array.prototype;
let pieces: Pieces | undefined;

/** It has no time limit, so it touches nothing that a script can change. */
export function addPiece(text: string, isFirst: boolean): void {
  pieces = [parse(text), isFirst ? undefined : pieces];
}

/** Puts the list where the delivery says, if it does, and forgets it. */
export function placeList(delivery: Delivery): void {
  if (pieces === undefined) return;
  const inOrder: unknown[][] = [];
  for (; pieces !== undefined; pieces = pieces[1]) apply(unshift, inOrder, [pieces[0]]);
  for (let at = 1; at < delivery.length; at++) {
    const settled = delivery[at] as Delivery[1];
    if (settled[1] !== 3) continue;
    const list = apply(concat, [], inOrder);
    if (typeof settled[3] === "string") (settled[2] as Record<string, unknown>)[settled[3]] = list;
    else settled[2] = list;
  }
}
