import { type Fields, isFields, listOf } from "@postern/protocol";

export { type Fields, isFields };

/** The objects in what ought to be a list of them. */
export function objectsIn(list: unknown): Fields[] {
  return listOf(list).filter(isFields);
}

export function textOr<Fallback>(value: unknown, fallback: Fallback): string | Fallback {
  return typeof value === "string" ? value : fallback;
}
