// What the host and the checker's process say to each other.

/** The part of a namespace that a script names. */
export type ExcerptMember =
  | ExcerptMethod
  | { kind: "constant"; value: unknown }
  | { kind: "scope"; members: [name: string, member: ExcerptMember][] };

export interface ExcerptMethod {
  kind: "method";
  tool: string;
  /** Left out when a mapper or a hook stands between the script's arguments and the schema. */
  input: object | undefined;
  /** The tool's own parser may accept more than `input` says. */
  coerces: boolean;
  /** Left out when results are not held to it. */
  output: object | undefined;
}

export interface Excerpt {
  namespaces: { id: string; globalName: string; members: [string, ExcerptMember][] }[];
  tools: [string, ExcerptMember][];
}

export interface Request {
  code: string;
  excerpt: Excerpt;
  timeoutMs: number;
}

export interface Sample {
  required: string[];
  listed: string[];
}

export interface Fault {
  message: string;
  /** It stands only if the catalog, of which the checker saw an excerpt, lacks this path too. */
  absent?: { path: string[]; onlyIfSlip: boolean };
  /** It stands only if no result so far has had this field, which a schema allows but does not list. */
  unlisted?: string;
  /** It stands only if some result so far has shown that such an object holds no more than its schema lists. */
  sample?: Sample;
}

export interface Finding extends Fault {
  line: number;
  column: number;
}

export type Reply = { findings: Finding[] } | { failure: string };
