export function isFields(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function freezeDeep<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) freezeDeep(inner);
  return Object.freeze(value);
}
