import { expect, test } from "vitest";
import { openKernel } from "./kit.ts";

const READERS = {
  "approvals.pending": (kernel, filter) => kernel.approvals.pending(filter),
  "approvals.unresolved": (kernel, filter) => kernel.approvals.unresolved(filter),
  "approvals.grants": (kernel, filter) => kernel.approvals.grants(filter),
  "runs.list": (kernel, filter) => kernel.runs.list(filter),
  "events.list": (kernel, filter) => kernel.events.list(filter),
  "events.follow": async (kernel, filter) =>
    Array.fromAsync(kernel.events.follow({ ...filter, signal: AbortSignal.abort() })),
};

test.each(Object.entries(READERS))("%s refuses a filter that it would misread", async (_, read) => {
  const kernel = await openKernel();
  const refusal = (message) => ({ code: "invalid_input", message: expect.stringMatching(message) });
  await expect(read(kernel, { principle: "ann" })).rejects.toMatchObject(refusal(/principle.*did you mean.*principal/));
  await expect(read(kernel, { principal: true })).rejects.toMatchObject(refusal(/filter.principal must be string/));
  expect(await read(kernel, { principal: undefined })).toEqual([]);
});
