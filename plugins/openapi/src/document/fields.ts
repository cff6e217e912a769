// A document is read leniently: what has the wrong kind counts as absent.
import { isFields } from "@postern/protocol";

export { isFields };

export type Fields = Record<string, unknown>;
export type Warn = (message: string) => void;

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");

/** The texts that are present, each once, a line each. */
export function prose(...texts: unknown[]): string {
  return [...new Set(texts.map(textOf))].filter(Boolean).join("\n");
}
