import { redact, spellingsOf } from "@postern/protocol/redaction";

/** Too common to be a credential, and replacing it would garble every message. */
const TRIVIAL = /^(.{0,3}|true|false|\d{1,5})$/is;

/** The values of a server's headers and environment, which no log, event or error may hold. */
export class Secrets {
  /** Longest first, so that no value is replaced in part. */
  readonly values: readonly string[];

  constructor(values: readonly string[]) {
    this.values = spellingsOf(values.flatMap(partsOf).filter((part) => !TRIVIAL.test(part)));
  }

  scrub(text: string): string {
    return redact(text, this.values);
  }
}

/** The parts of a value that a server may quote on their own. */
function partsOf(value: string): string[] {
  return [
    value,
    ...value.split(/\r?\n/).map((line) => line.trim()),
    /^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.[1] ?? "",
    /:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1] ?? "",
  ];
}
