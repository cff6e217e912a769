import { expect, test } from "vitest";
import { Turns } from "./turns.ts";

test("work waits for the earlier work of its key alone, even if that fails", async () => {
  const turns = new Turns();
  const started: string[] = [];
  const first = Promise.withResolvers<void>();
  const failing = turns.take("a", () => first.promise);
  void turns.take("a", async () => started.push("a"));
  await turns.take("b", async () => started.push("b"));
  expect(started).toEqual(["b"]);

  first.reject(new Error("no"));
  await turns.ended();
  expect(started).toEqual(["b", "a"]);
  await expect(failing).rejects.toThrow("no");
});
