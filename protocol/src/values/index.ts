// The part of the protocol that also runs inside the isolate. It imports nothing.
export { fit, jsonBytes, utf8Bytes } from "./fit.ts";
export { formatPath, type Json, normalize, parseUntrusted, Unserializable } from "./normalize.ts";
export { freezeDeep, isFields } from "./shapes.ts";
export { describeStray } from "./strays.ts";
