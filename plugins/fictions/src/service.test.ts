import { expect, test } from "vitest";
import { createFictionsService } from "./service.ts";

test("changing what a read returned does not change the service", () => {
  const service = createFictionsService();
  service.getTitle("NM-12")?.dependencies.pop();
  for (const list of Object.values(service.snapshot())) list.pop();
  const lists = [service.listTitles(), service.listScenes(), service.listDefects(), service.listInvoices()];
  for (const record of lists.flat()) record.id = "changed";
  expect(service.snapshot()).toEqual(createFictionsService().snapshot());
});

test("counts reads and writes, even those that find nothing", () => {
  const service = createFictionsService();
  service.listTitles();
  service.getTitle("ZZ-0");
  service.updateStatus("PX-73", "locked");
  service.updateStatus("ZZ-0", "locked");
  expect(service.calls).toBe(4);
});
