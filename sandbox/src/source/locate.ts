import type { Derived } from "./edits.ts";
import { offsetAt, type Position, positionAt } from "./position.ts";
import { translate } from "./translate.ts";

export type Locate = (position: Position) => Position | undefined;

/**
 * Maps V8's positions in `compile(source).code` back to `source`. Undefined for code that the compiler added.
 * Its first use compiles again, so keep it off the usual path. Never throws.
 */
export function locator(source: string, rehearsal = false): Locate {
  let code: Derived | undefined;
  return (position) => {
    try {
      code ??= translate(source, rehearsal);
      const offset = offsetAt(code.text, position);
      const origin = offset === undefined ? undefined : code.origin(offset);
      return origin === undefined ? undefined : positionAt(source, origin);
    } catch {
      return undefined;
    }
  };
}
