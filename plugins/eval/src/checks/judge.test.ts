import { describe, expect, it } from "vitest";
import type { Task } from "../suite.ts";
import { findAnswer } from "./answer.ts";
import { judge } from "./judge.ts";

type State = { stock: number[] };
const base: Task<State> = { id: "t", prompt: "p", expected: { ids: ["a", "b"], open: 2 }, counts: ["open"] };
const RIGHT = '{"ids":["a","b"],"open":2}';

function verdict(finalText: string, task: Partial<Task<State>> = {}, stock = [1, 2], failure?: string) {
  return judge({ ...base, ...task }, { finalText, before: { stock: [1, 2] }, after: { stock }, failure });
}

describe("the answer", () => {
  it.each([
    ["in prose and a fence", `Here it is:\n\`\`\`json\n${RIGHT}\n\`\`\`\nDone.`],
    ["among stray braces and quotes", `For {each} 5" title {: ${RIGHT} and {} or }`],
    ["after a draft", `First {"open":9}, but rather ${RIGHT}`],
    ["with its ids in another order", '{"open":2,"ids":["b","a"]}'],
    ["with a list for a count", '{"ids":["a","b"],"open":["x","y"]}'],
    ["with further keys", '{"ids":["a","b"],"open":2,"note":"a \\"}\\" {"}'],
  ])("is right %s", async (_, text) => {
    expect(await verdict(text)).toBeUndefined();
  });

  it.each([
    ["Two are open.", "the final text holds no JSON object"],
    ['{"ids":["a","b"]}', "answer.open is missing, expected 2"],
    ['{"ids":["a","b"],"open":"2"}', 'answer.open is "2", expected 2'],
    ['{"ids":["a","b"],"open":["x"]}', "answer.open has length 1, expected 2"],
    ['{"ids":["a","a"],"open":2}', 'answer.ids lacks "b" (and 1 more)'],
    ['{"ids":["a","b","c"],"open":2}', 'answer.ids has an extra "c"'],
  ])("%s is wrong", async (text, reason) => {
    expect(await verdict(text)).toBe(reason);
  });

  it("must keep the order of a ranking", async () => {
    expect(await verdict('{"ids":["b","a"],"open":2}', { ordered: ["ids"] })).toMatch('ids[0] is "b", expected "a"');
  });

  it("is the outer object, not one nested in it", () => {
    expect(findAnswer('{"id":1,"item":{"id":2}}', ["id"])).toEqual({ id: 1, item: { id: 2 } });
  });
});

describe("the state", () => {
  const change = (state: State): void => void state.stock.push(3);

  it("must not change in a task that only reads", async () => {
    expect(await verdict(RIGHT, {}, [1, 0])).toBe("state.stock[1] is 0, expected 2");
  });

  it("must show the change, whatever the answer claims", async () => {
    expect(await verdict(RIGHT, { change }, [1, 2, 3])).toBeUndefined();
    expect(await verdict(RIGHT, { change })).toBe("state.stock has length 2, expected 3");
  });

  it("is checked even when the run failed", async () => {
    expect(await verdict("", {}, [0, 2], "out of steps")).toBe("out of steps; state.stock[0] is 0, expected 1");
  });
});

it("lets a task's own check judge prose", async () => {
  const check: Task["check"] = ({ finalText }) => (finalText === "yes" ? undefined : "not yes");
  expect(await verdict("yes", { expected: undefined, check })).toBeUndefined();
  expect(await verdict("no", { expected: undefined, check })).toBe("not yes");
});
