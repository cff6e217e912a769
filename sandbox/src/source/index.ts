// For the type checker's plugin, which reads a script as the sandbox does. Not published.
export { POSTERN_GLOBALS, REMOVED_GLOBALS } from "../guest/contract.ts";
export { WEB_GLOBALS } from "../web-globals.ts";
export { KEEP } from "./dropped.ts";
export { applyEdits, chain, close, type Derived, type Edit, open, replace } from "./edits.ts";
export { positionAt } from "./position.ts";
export { translate } from "./translate.ts";
