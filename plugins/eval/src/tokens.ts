import { PosternError } from "@postern/kernel";

export const TOKENIZER = "o200k_base";

export type CountTokens = (text: string) => number;

/** What went to the model's server, over every request of a run. Retries count. */
export interface Traffic {
  requests: number;
  bytesSent: number;
  /** Of each whole JSON body, as it was sent. */
  tokensSent: number;
  /** The same with the escapes inside its strings undone, as a server reads them. */
  tokensUnescaped: number;
  /** The largest body, unescaped: about the context that the run needs, and what a perfect prompt cache would miss. */
  largestRequestTokens: number;
}

export async function loadTokenizer(): Promise<CountTokens> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base").catch((cause: { code?: string }) => {
    if (cause.code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const message = "The evaluation counts tokens with gpt-tokenizer. Install it beside postern: npm add gpt-tokenizer";
    throw new PosternError("missing_dependency", message, { cause });
  });
  // Data that spells a special token, such as <|endoftext|>, is ordinary text.
  return (text) => countTokens(text, { disallowedSpecial: new Set() });
}

export function measure(bodies: readonly string[], count: CountTokens): Traffic {
  const unescaped = bodies.map((body) => count(body.replace(/\\(?:u.{4}|.)/g, (it) => JSON.parse(`"${it}"`))));
  return {
    requests: bodies.length,
    bytesSent: sum(bodies.map((body) => Buffer.byteLength(body))),
    tokensSent: sum(bodies.map(count)),
    tokensUnescaped: sum(unescaped),
    largestRequestTokens: Math.max(0, ...unescaped),
  };
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
