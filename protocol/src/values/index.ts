// The part of the protocol that also runs inside the isolate. It imports nothing.
export { fit, jsonBytes, utf8Bytes } from "./fit.ts";
export { JSON_TYPES, parseKeepingDigits } from "./json.ts";
export { missingToolIn, noToolNamed } from "./missing-tool.ts";
export { formatPath, isUnserializable, type Json, normalize, parseUntrusted } from "./normalize.ts";
export { copyOf, type Fields, fieldsOf, freezeDeep, isFields, listOf } from "./shapes.ts";
export { BACKSLASH_ADVICE, describeJsonError, describeStray } from "./strays.ts";
export { codeOf, messageOf } from "./thrown.ts";
export { MAX_TIMER_MS } from "./timers.ts";
