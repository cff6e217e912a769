import { expect, test } from "vitest";
import { createFictionsService } from "./service.ts";
import { promoteIfReady, unpaidOver } from "./workflows.ts";

test("a dependency that is not cleared blocks a promotion", () => {
  const service = createFictionsService();
  expect(promoteIfReady(service, "NM-12", "locked")).toMatchObject({ action: "blocked", finalStatus: "revision" });
  expect(service.getTitle("NM-12")?.status).toBe("revision");
});

test.each([
  [109, "updated"],
  [110, "blocked"],
])("promoting a title of %i pages is %s", (pages, action) => {
  const listScenes = () => [{ id: "PX-73-S1", titleId: "PX-73", pages, blocked: false }];
  expect(promoteIfReady({ ...createFictionsService(), listScenes }, "PX-73", "locked")).toMatchObject({ action });
});

test("promoting an unknown title says so", () => {
  const result = promoteIfReady(createFictionsService(), "ZZ-0", "locked");
  expect(result).toEqual({ ok: false, error: "unknown title", id: "ZZ-0" });
});

test("paid invoices, and those of exactly the amount, are left out", () => {
  const service = createFictionsService();
  expect(unpaidOver(service, 0)).toMatchObject({ invoiceIds: ["I-200", "I-201"], totalUnpaidOver5000: 10_300 });
  expect(unpaidOver(service, 4200).invoiceIds).toEqual(["I-201"]);
});
