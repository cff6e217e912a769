import { isUnserializable, type Json, normalize } from "@postern/protocol/values";
import { callError } from "./failures.ts";

export function toJson(value: unknown, label: string): Json {
  try {
    return normalize(value, label);
  } catch (error) {
    // Thrown afresh, since the first stack may be too deep to reach the script's line.
    throw isUnserializable(error) ? callError(error) : error;
  }
}
