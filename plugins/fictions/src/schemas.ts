import { type Static, Type } from "@postern/kernel";

// One definition serves three readers: the compiler, the kernel's validation, and the model's declarations.

export const TitleId = Type.String({ description: 'A title\'s id, such as "PX-73".' });
export const Status = Type.String({ minLength: 1, description: 'A stage of production, such as "draft".' });

export const Title = Type.Object({
  id: Type.String(),
  title: Type.String(),
  lead: Type.String(),
  status: Status,
  riskScore: Type.Number({ description: "Higher is riskier." }),
  dependencies: Type.Array(Type.Object({ id: Type.String(), cleared: Type.Boolean() })),
});
export type Title = Static<typeof Title>;

export const Scene = Type.Object({
  id: Type.String(),
  titleId: Type.String(),
  pages: Type.Integer(),
  blocked: Type.Boolean(),
});
export type Scene = Static<typeof Scene>;

export const Defect = Type.Object({
  id: Type.String(),
  titleId: Type.String(),
  sceneId: Type.String(),
  state: Type.Enum(["open", "closed"]),
});
export type Defect = Static<typeof Defect>;

export const Invoice = Type.Object({
  id: Type.String(),
  titleId: Type.String(),
  author: Type.String(),
  amount: Type.Number(),
  paid: Type.Boolean(),
});
export type Invoice = Static<typeof Invoice>;

export const Snapshot = Type.Object({
  titles: Type.Array(Title),
  scenes: Type.Array(Scene),
  defects: Type.Array(Defect),
  invoices: Type.Array(Invoice),
});
export type Snapshot = Static<typeof Snapshot>;

const UnknownTitle = Type.Object({
  ok: Type.Literal(false),
  error: Type.Literal("unknown title"),
  id: Type.String(),
});

export const StatusUpdate = Type.Union([
  Type.Object({ ok: Type.Literal(true), id: Type.String(), status: Type.String() }),
  UnknownTitle,
]);
export type StatusUpdate = Static<typeof StatusUpdate>;

export const RiskAudit = Type.Object({
  task: Type.Literal("risk-audit"),
  id: Type.String(),
  lead: Type.String(),
  status: Type.String(),
  unresolvedDefects: Type.Integer({ description: "How many of its defects are open." }),
  blockedScenes: Type.Array(Type.String(), { description: "Scene ids." }),
});
export type RiskAudit = Static<typeof RiskAudit>;

export const Promotion = Type.Union([
  Type.Object({
    task: Type.Literal("promote"),
    id: Type.String(),
    action: Type.Enum(["updated", "blocked"]),
    totalPages: Type.Integer(),
    finalStatus: Type.String(),
  }),
  UnknownTitle,
]);
export type Promotion = Static<typeof Promotion>;

export const UnpaidInvoices = Type.Object({
  task: Type.Literal("invoice"),
  invoiceIds: Type.Array(Type.String()),
  totalUnpaidOver5000: Type.Number({ description: "The sum of these invoices, whichever amount was asked for." }),
});
export type UnpaidInvoices = Static<typeof UnpaidInvoices>;
