/** Too common to be a credential, and replacing it would garble every message. */
const TRIVIAL = /^(.{0,3}|true|false|\d{1,5})$/is;

/** The values of a server's headers and environment, which no log, event or error may hold. */
export class Secrets {
  /** Longest first, so that no value is replaced in part. */
  readonly values: readonly string[];

  constructor(values: readonly string[]) {
    const forms = values.flatMap(formsOf).filter((form) => !TRIVIAL.test(form));
    this.values = [...new Set(forms)].sort((a, b) => b.length - a.length);
  }

  scrub(text: string): string {
    return this.values.reduce((rest, value) => rest.replaceAll(value, "[redacted]"), text);
  }
}

/** The ways in which a server is likely to quote a value back. */
function formsOf(value: string): string[] {
  return [
    value,
    ...value.split(/\r?\n/).map((line) => line.trim()),
    /^(?:Bearer|Basic|Token) +(\S+)$/i.exec(value)?.[1] ?? "",
    /:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1] ?? "",
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
  ];
}
