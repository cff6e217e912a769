export { atob, btoa } from "./base64.ts";
export { structuredClone } from "./clone.ts";
export { TextDecoder, TextEncoder } from "./encoding.ts";
export { URLSearchParams } from "./search-params.ts";
export { URL } from "./url.ts";
