export {
  DESCRIBE_ROUTE,
  encodeScope,
  encodeSurface,
  GUEST_VERSION,
  MAPPED,
  POSTERN_GLOBALS,
  type ScopeTree,
  SEARCH_ROUTE,
  VIA,
  YIELD_ROUTE,
} from "./guest/contract.ts";
export type { Outcomes, ResultText } from "./supervisor/deliveries.ts";
export { DEFAULT_MEMORY } from "./supervisor/launch.ts";
export { Sandbox } from "./supervisor/sandbox.ts";
export { type PastSlice, Script } from "./supervisor/script.ts";
export type { RawCall, Slice } from "./supervisor/slices.ts";
export { WEB_GLOBALS } from "./web-globals.ts";
