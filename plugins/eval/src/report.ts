import type { Api, Mode, StopReason, Usage } from "@postern/agent";
import { sum, type Traffic } from "./tokens.ts";

export const SCRIPTED_NOTICE =
  "Scripted model: this shows the plumbing and the bytes sent, and nothing of a model's accuracy.";

export interface Measures extends Traffic {
  /** From the prompt to the result. In the code modes it includes starting the sandbox. */
  latencyMs: number;
  modelTurns: number;
  assistantMessages: number;
  /** Top-level calls: those that the model made itself. */
  toolCalls: number;
  serviceCalls: number;
  /** As the server reported it. The scripted model's is a quarter of the characters. */
  serverUsage: Usage;
}

/** One task in one mode. */
export interface TaskResult extends Measures {
  task: string;
  mode: Mode;
  ok: boolean;
  /** Why it is not ok. */
  reason: string | null;
  stopReason: StopReason;
  finalText: string;
  /** What makes its tokens unfit for comparison: a cut result, or a shortened history. */
  warnings: string[];
}

/** Sums over a mode's tasks. */
export interface ModeTotal extends Measures {
  mode: Mode;
  tasks: number;
  passed: number;
  /** The share of `regular`'s `tokensSent` that was not sent. Null unless both passed every task with no warning. */
  savedVsRegular: number | null;
}

export interface Report {
  ok: boolean;
  suite: string;
  model: string;
  scripted: boolean;
  /** Present whenever the model is scripted. */
  notice?: string;
  /** The wire format of the requests. Null if none was sent. */
  api: Api | null;
  tokenizer: string;
  /** Whether every mode was offered the same tools. */
  sameTools: boolean;
  /** Whether the signal stopped it early. */
  interrupted: boolean;
  results: TaskResult[];
  totals: ModeTotal[];
}

export function totalsOf(results: readonly TaskResult[]): ModeTotal[] {
  const byMode = Map.groupBy(results, ({ mode }) => mode);
  const baseline = byMode.get("regular") ?? [];
  const clean = (rows: TaskResult[]): boolean => rows.every(({ ok, warnings }) => ok && warnings.length === 0);
  return [...byMode].map(([mode, rows]) => {
    const measures = added(rows);
    const comparable = mode !== "regular" && rows.length === baseline.length && clean(rows) && clean(baseline);
    return {
      mode,
      tasks: rows.length,
      passed: rows.filter(({ ok }) => ok).length,
      ...measures,
      savedVsRegular: comparable ? 1 - measures.tokensSent / added(baseline).tokensSent : null,
    };
  });
}

function added(rows: readonly Measures[]): Measures {
  const counts = sums(rows, [
    "latencyMs",
    "modelTurns",
    "assistantMessages",
    "toolCalls",
    "serviceCalls",
    "requests",
    "bytesSent",
    "tokensSent",
    "tokensUnescaped",
    "largestRequestTokens",
  ]);
  const usages = rows.map(({ serverUsage }) => serverUsage);
  const serverUsage = sums(usages, ["inputTokens", "outputTokens", "totalTokens", "cachedTokens", "reasoningTokens"]);
  return { ...counts, serverUsage };
}

function sums<Key extends string>(rows: readonly Record<NoInfer<Key>, number>[], keys: Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, sum(rows.map((row) => row[key]))])) as Record<Key, number>;
}
