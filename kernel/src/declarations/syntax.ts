export const reservedWords: ReadonlySet<string> = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** `new` is quoted because `new(): T` would declare a constructor. */
export function propertyKey(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) && name !== "new" ? name : literal(name);
}

export function parameterName(name: string): string {
  const word = name.replace(/[^\w$]/g, "_");
  return /^[A-Za-z_$]/.test(word) && !reservedWords.has(word) ? word : `_${word}`;
}

/** The type whose only value is this JSON value. */
export function literal(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  return (JSON.stringify(value) ?? "undefined").replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

/** A one-line doc comment that no text can end early or turn into a compiler directive. */
export function comment(text: string): string {
  const line = text.replace(/[\s\u0085]+/g, " ").trim();
  return line && `/** ${line.replaceAll("*/", "*\\/").replaceAll("@ts-", "@ ts-")} */`;
}

export function withComment(text: string | undefined, code: string): string {
  const doc = comment(text ?? "");
  return doc ? `${doc} ${code}` : code;
}
