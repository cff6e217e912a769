// What both wire formats do to a reply.
import type { Api, Usage } from "../types.ts";
import type { ModelCall, Reply } from "./types.ts";

export function usageOf(counts: { [Field in keyof Usage]?: number | null | undefined }): Usage {
  const [inputTokens, outputTokens] = [counts.inputTokens ?? 0, counts.outputTokens ?? 0];
  return {
    inputTokens,
    outputTokens,
    totalTokens: counts.totalTokens ?? inputTokens + outputTokens,
    cachedTokens: counts.cachedTokens ?? 0,
    reasoningTokens: counts.reasoningTokens ?? 0,
  };
}

export function nativeFor(native: Reply["native"], api: Api, model: string): unknown {
  return native?.api === api && native.model === model ? native.value : undefined;
}

export function isApiName(name: string): boolean {
  return /^[A-Za-z0-9_-]{1,64}$/.test(name);
}

export function toApiName(name: string): string {
  return name.replace(/[^A-Za-z0-9_-]/g, "_").slice(0, 64) || "_";
}

/** A call whose name the model made up must not make the API refuse every later request. */
export function sendable(call: ModelCall): ModelCall {
  return { ...call, name: toApiName(call.name) };
}

/** Some servers leave ids out or repeat them within a turn, and an output could then not name its call. */
export function withDistinctIds(calls: ModelCall[]): ModelCall[] {
  const taken = new Set<string>();
  return calls.map((call, index) => {
    let id = call.id || `call_${index}`;
    while (taken.has(id)) id += `_${index}`;
    taken.add(id);
    return { ...call, id };
  });
}

export function parsedJson(text: string): { value: unknown } | { problem: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}
