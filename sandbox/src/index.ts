export {
  BuiltInRoute,
  encodeScope,
  encodeSurface,
  GUEST_VERSION,
  MAPPED,
  POSTERN_GLOBALS,
  type ScopeTree,
  VIA,
  WEB_GLOBALS,
} from "./guest/contract.ts";
export { Sandbox } from "./supervisor/sandbox.ts";
export { type PastSlice, Script } from "./supervisor/script.ts";
export type { RawCall, Slice } from "./supervisor/slices.ts";
