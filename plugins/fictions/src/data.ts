import type { Snapshot } from "./schemas.ts";

/** A new copy on each call, so that no two services share a record. */
export function initialData(): Snapshot {
  return {
    titles: [
      {
        id: "PX-73",
        title: "The Glass Orchard",
        lead: "Mira Vale",
        status: "draft",
        riskScore: 77,
        dependencies: [
          { id: "outline", cleared: true },
          { id: "rights", cleared: true },
        ],
      },
      {
        id: "NM-12",
        title: "Night Market of Moons",
        lead: "Oren Quill",
        status: "revision",
        riskScore: 91,
        dependencies: [
          { id: "continuity", cleared: true },
          { id: "copyedit", cleared: false },
        ],
      },
      {
        id: "RS-40",
        title: "River Static",
        lead: "Nia Rowan",
        status: "locked",
        riskScore: 54,
        dependencies: [{ id: "legal", cleared: true }],
      },
    ],
    scenes: [
      { id: "PX-73-S1", titleId: "PX-73", pages: 32, blocked: false },
      { id: "PX-73-S2", titleId: "PX-73", pages: 28, blocked: false },
      { id: "PX-73-S3", titleId: "PX-73", pages: 36, blocked: false },
      { id: "NM-12-S1", titleId: "NM-12", pages: 44, blocked: false },
      { id: "NM-12-S2", titleId: "NM-12", pages: 39, blocked: true },
      { id: "RS-40-S1", titleId: "RS-40", pages: 51, blocked: false },
    ],
    defects: [
      { id: "D-101", titleId: "NM-12", sceneId: "NM-12-S1", state: "open" },
      { id: "D-102", titleId: "NM-12", sceneId: "NM-12-S2", state: "open" },
      { id: "D-103", titleId: "NM-12", sceneId: "NM-12-S2", state: "open" },
      { id: "D-104", titleId: "PX-73", sceneId: "PX-73-S3", state: "closed" },
      { id: "D-105", titleId: "RS-40", sceneId: "RS-40-S1", state: "open" },
    ],
    invoices: [
      { id: "I-200", titleId: "PX-73", author: "Mira Vale", amount: 4200, paid: false },
      { id: "I-201", titleId: "NM-12", author: "Oren Quill", amount: 6100, paid: false },
      { id: "I-202", titleId: "RS-40", author: "Nia Rowan", amount: 3700, paid: true },
    ],
  };
}
