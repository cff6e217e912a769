/** The guest has no `DOMException`; scripts tell these errors apart by `name`. */
export function domException(name: "DataCloneError" | "InvalidCharacterError", message: string): Error {
  return Object.defineProperty(new Error(message), "name", { value: name, writable: true, configurable: true });
}
