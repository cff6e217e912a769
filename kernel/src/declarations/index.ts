// For the checker's process, which declares what a script sees more exactly than a model is told. Not published.
export { declare } from "./declare.ts";
