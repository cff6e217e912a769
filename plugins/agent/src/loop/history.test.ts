import { expect, test } from "vitest";
import { bytesOf, type Conversation, fitHistory } from "./history.ts";
import type { Step } from "./transcript.ts";

const RESULT = "word ".repeat(400);

function conversationOf(count: number, onRead: (index: number) => void = () => {}): Conversation {
  const steps = Array.from({ length: count }, (_, index) => ({
    reply: { text: "", calls: [{ id: `call-${index}`, name: "page", arguments: "{}" }] },
    next: { type: "act", actions: [] },
    get outcomes() {
      onRead(index);
      return [{ status: "ok", value: RESULT }];
    },
  }));
  return { prompt: "Go", settings: { strategy: "tools" }, steps, response: "" } as unknown as Conversation;
}

test.each([
  [10_000, ["whole", "whole", "whole", "whole"]],
  [6000, ["cut", "cut", "whole", "whole"]],
  [2700, ["cut", "whole"]],
  [1000, ["cut"]],
])("in %i bytes, the results of four steps are %j", (maxBytes, expected) => {
  const { messages } = fitHistory(conversationOf(4), [], maxBytes);
  const results = messages.filter(({ role }) => role === "tool");
  expect(results.map(({ text }) => (text === RESULT ? "whole" : "cut"))).toEqual(expected);
  expect(bytesOf(messages.slice(1))).toBeLessThanOrEqual(maxBytes);
});

test("a step that no longer fits is not read again on later turns", () => {
  const read = new Set<number>();
  const conversation = conversationOf(50, (index) => read.add(index));
  const first = fitHistory(conversation, [], 2700);
  read.clear();
  expect(fitHistory(conversation, [], 2700)).toEqual(first);
  expect([...read].sort()).toEqual([48, 49]);
});

test("feedback that the last step gets later is counted", () => {
  const conversation = conversationOf(1);
  expect(fitHistory(conversation, [], 6000).trimmed).toBe(false);
  (conversation.steps[0] as Step).feedback = RESULT;
  conversation.steps.push(...conversationOf(1).steps);
  expect(fitHistory(conversation, [], 6000).trimmed).toBe(true);
});
