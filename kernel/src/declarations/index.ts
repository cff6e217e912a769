// For the type checker's plugin, which declares what a script sees more exactly than a model is told. Not published.
export type { ResolvedScope } from "../catalog/scope.ts";
export type { Tool } from "../catalog/tool.ts";
export type { View } from "../catalog/views.ts";
export { withAdvice } from "../discovery/advice.ts";
export { closest } from "../schemas/spelling.ts";
export { declare, type Member, type NamespaceShape, type ToolShape } from "./declare.ts";
