export * from "./endpoints.ts";
export * from "./subjects.ts";
export * from "./tokens.ts";
