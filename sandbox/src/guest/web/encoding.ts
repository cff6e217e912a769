// UTF-8, UTF-16 and the single-byte encodings. The tables for Shift_JIS, GBK and their like are left out for size.
export { TextDecoder, TextEncoder } from "@exodus/bytes/encoding-lite.js";
