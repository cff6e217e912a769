export * from "./approvals.ts";
export * from "./errors.ts";
export * from "./escape.ts";
export * from "./events.ts";
export * from "./frames.ts";
export * from "./results.ts";
export * from "./runs.ts";
export * from "./values/index.ts";
