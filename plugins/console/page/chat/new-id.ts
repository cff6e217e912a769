/** `crypto.randomUUID` is missing from pages that are served over plain HTTP to another machine. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join("");
