/** Unwinds a compilation. `compile` turns it into a value, so it never reaches a caller. */
export class Refusal extends Error {
  readonly code: "syntax_error" | "limit_exceeded";
  /** Into the text that the throwing stage was given. */
  readonly offset: number | undefined;

  constructor(code: Refusal["code"], message: string, offset?: number) {
    super(message);
    this.code = code;
    this.offset = offset;
  }
}

export function importRefusal(offset: number): Refusal {
  return new Refusal(
    "syntax_error",
    "A script cannot import or require modules. Remove the import: tools and their namespaces are already globals.",
    offset,
  );
}

export function depthRefusal(offset?: number): Refusal {
  return new Refusal(
    "limit_exceeded",
    "The script is nested too deeply. Split long chains and nested expressions into statements or a loop.",
    offset,
  );
}
