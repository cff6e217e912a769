import { offsetAt, type Position, positionAt } from "./position.ts";
import { translate } from "./translate.ts";

/**
 * Maps a V8 position in `compile(source).code` back to `source`. Undefined for code that the compiler added.
 * It compiles again, so keep it to the error path. Never throws.
 */
export function locate(source: string, position: Position): Position | undefined {
  try {
    const code = translate(source);
    const offset = offsetAt(code.text, position);
    const origin = offset === undefined ? undefined : code.origin(offset);
    return origin === undefined ? undefined : positionAt(source, origin);
  } catch {
    return undefined;
  }
}
