// A document is read leniently: what has the wrong kind counts as absent.
export { type Fields, fieldsOf, isFields, listOf } from "@postern/protocol";

export type Warn = (message: string) => void;

export const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");

/** The texts that are present, each once, a line each. */
export function prose(...texts: unknown[]): string {
  return [...new Set(texts.map(textOf))].filter(Boolean).join("\n");
}
