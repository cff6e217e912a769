// The web globals come as source text, in parts. A part is evaluated when a script first uses it.
import { WEB_PART_MARK, WEB_PARTS } from "./contract.ts";

type Part = Record<string, unknown>;

/** Undefined while a part loads, so that libraries which look for native ones find none. */
export type LoadPart = (name: keyof typeof WEB_PARTS) => Part | undefined;

let source = "";
let evaluate: (code: string) => (load: LoadPart) => Part;
let parts: Map<string, Part> | undefined;
let loading = false;

export function setWebSource(text: string, evaluator: typeof evaluate): void {
  source = text;
  evaluate = evaluator;
}

export function webPart(name: keyof typeof WEB_PARTS): Part | undefined {
  if (loading) return undefined;
  parts ??= new Map();
  if (parts.has(name)) return parts.get(name);
  const code = source.split(WEB_PART_MARK, Object.keys(WEB_PARTS).indexOf(name) + 1).pop() as string;
  loading = true;
  try {
    return parts.set(name, evaluate(code)(webPart)).get(name);
  } finally {
    loading = false;
  }
}
