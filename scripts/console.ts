import type { InlineConfig } from "tsdown";

export function consoleBundles(_common: InlineConfig): InlineConfig[] {
  return [];
}
