import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Admission, Slot } from "./admission.ts";

/** Claims named like "a1", whose letter is their session. */
function claims(slots) {
  const admission = new Admission(slots);
  const all = new Map();
  const admitted = [];
  const claim = (name) => {
    if (!all.has(name)) all.set(name, new Slot(admission, name[0], () => admitted.push(name)));
    return all.get(name);
  };
  return { claim, admitted };
}

test("sessions take turns, each in its own order", () => {
  const { claim, admitted } = claims(1);
  const taken = ["a0", "a1", "a2", "a3", "b1", "b2", "c1"].filter((name) => claim(name).take());
  expect(taken).toEqual(["a0"]);
  claim("a0").giveUp();
  for (const name of admitted) claim(name).giveUp();
  expect(admitted).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
});

test("a claim that is given up while queued is never admitted, and frees nothing", () => {
  const { claim, admitted } = claims(1);
  for (const name of ["a0", "b1", "c1"]) claim(name).take();
  claim("b1").giveUp();
  expect(admitted).toEqual([]);
  claim("a0").giveUp();
  expect(admitted).toEqual(["c1"]);
});

test("whatever is taken and given up, no slot is doubled, lost, or idle while a claim waits", async () => {
  const move = fc.tuple(fc.constantFrom("a1", "a2", "a3", "b1", "b2", "c1"), fc.boolean());
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 3 }), fc.array(move, { size: "medium" }), (slots, moves) => {
      const { claim } = claims(slots);
      const wanting = new Set();
      for (const [name, takes] of moves) {
        if (takes) {
          wanting.add(name);
          claim(name).take();
        } else {
          wanting.delete(name);
          claim(name).giveUp();
        }
        expect([...wanting].filter((other) => claim(other).take())).toHaveLength(Math.min(slots, wanting.size));
      }
    }),
    { seed: 24 },
  );
});
