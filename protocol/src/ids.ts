import { Type } from "typebox";

/** NUL and lone surrogates would not come back from a store as they went in, so two ids could become one. */
export const Id = Type.String({ minLength: 1, maxLength: 512, pattern: "^[^\\0\\p{Cs}]*$" });
