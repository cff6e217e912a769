import { isFields } from "@postern/protocol";

export { isFields };

export type Fields = Record<string, unknown>;

/** The objects in what ought to be a list of them. */
export function objectsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isFields) : [];
}

export function textOr<Fallback>(value: unknown, fallback: Fallback): string | Fallback {
  return typeof value === "string" ? value : fallback;
}
