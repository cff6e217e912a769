// Stands in front of tr46, whose tables take longer to load than a hundred short scripts do to run.
import type { LoadPart } from "../web-loader.ts";

declare const loadPart: LoadPart;

/** The URL Standard says that for such a domain, unless it is strict, the mapping only lowercases. */
export function toASCII(domain: string, options: { useSTD3ASCIIRules: boolean }): string | null {
  const isPlain = !options.useSTD3ASCIIRules && /^[ -~]+$/.test(domain) && !/(?:^|\.)xn--/i.test(domain);
  return isPlain ? domain.toLowerCase() : (loadPart("idna") as { toASCII: typeof toASCII }).toASCII(domain, options);
}
