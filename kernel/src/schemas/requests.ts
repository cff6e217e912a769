import { Type } from "typebox";

/** Lone surrogates and NUL would not come back from the store as they went in, so two ids could become one. */
export const Id = Type.Optional(Type.String({ minLength: 1, maxLength: 512, pattern: "^[^\\0\\p{Cs}]*$" }));

export const OwnerFields = { principal: Id, sessionId: Id };
