/** A possible name for an alias. Of the hints that a type collects, the first with the lowest rank wins. */
export interface Hint {
  name: string;
  rank: number;
}

export const ranks = { stated: 0, subject: 1, field: 2, output: 3, input: 4 };

/** Global types of ECMAScript and the guest, and those of the DOM that are likely names for data. */
const builtInTypes = new Set(
  `Array ArrayBuffer ArrayLike Atomics Awaited BigInt Boolean Capitalize DataView Date Disposable Error ErrorOptions
  Exclude Extract Function Generator Infinity Intl Iterable Iterator IteratorResult JSON Lowercase Map Math NaN NoInfer
  NonNullable Number Object Omit Parameters Partial Pick Promise PropertyDescriptor PropertyKey Proxy Readonly Record
  Reflect RegExp Required ReturnType InstanceType Set String Symbol Temporal Uncapitalize Uppercase WeakMap WeakSet
  AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError ImportMeta ImportAttributes
  URL URLSearchParams TextDecoder TextEncoder Console Crypto Buffer
  Algorithm Animation Attr Blob Body Cache Clipboard Comment Credential Document Element ErrorEvent Event EventSource
  File FileList FormData Geolocation Headers Highlight History ImageData Keyframe Location Lock MessageEvent MimeType
  Navigation Node NodeList Notification Origin PaymentRequest PaymentResponse Performance Permissions Plugin Range
  Report Request Response ResponseType Scheduler Screen Selection Storage Text Touch Transformer Window Worker`.split(
    /\s+/,
  ),
);

export function hint(words: unknown, rank: number): Hint {
  const parts = typeof words === "string" ? words.slice(0, 60).split(/[^A-Za-z0-9]+/) : [];
  const name = parts.map((part) => part.charAt(0).toUpperCase() + part.slice(1)).join("");
  return /^[A-Z]/.test(name) ? { name, rank } : { name: "Shape", rank: Number.POSITIVE_INFINITY };
}

/** For one element of a collection: `Orders` gives `Order`, and `History` gives `HistoryItem`. */
export function elementHint({ name, rank }: Hint): Hint {
  const singular = name.replace(/ies$/, "y").replace(/(?<=ss|us|x|ch|sh)es$|(?<=.[^sui])s$/, "");
  return { name: singular === name ? `${name.slice(0, 60)}Item` : singular, rank };
}

/** The output of `shop_get_order` is an `Order`; that of `shop_refund` a `ShopRefundOutput`. */
export function outputHint(toolName: string): Hint {
  const subject = /(?:^|[^A-Za-z])(?:get|fetch|read|retrieve)(?![a-z])(.+)/.exec(toolName)?.[1];
  return subject ? hint(subject, ranks.subject) : hint(`${toolName} output`, ranks.output);
}

/** Hands out each name once, and never that of a built-in type. */
export class Names {
  readonly #taken: Set<string>;
  readonly #counts = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  claim(wanted: string): string {
    const stem = builtInTypes.has(wanted) ? `${wanted}Shape` : wanted;
    let count = this.#counts.get(stem) ?? 1;
    let name = stem;
    while (this.#taken.has(name)) name = `${stem}${++count}`;
    this.#counts.set(stem, count);
    this.#taken.add(name);
    return name;
  }
}
