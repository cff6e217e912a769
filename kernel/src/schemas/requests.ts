import { Id as RequiredId } from "@postern/protocol";
import { type TProperties, Type } from "typebox";
import { Check } from "./check.ts";

export const Id = Type.Optional(RequiredId);

export const OwnerFields = { principal: Id, sessionId: Id };

export const Count = Type.Integer({ minimum: 0 });

export const OwnerFilter = { principal: Type.String(), sessionId: Type.String() };

/** Checks a filter by any of `fields`. With a misspelt `principal`, it would give everyone's. */
export function filterOf(fields: TProperties): <Filter>(filter: Filter) => Filter {
  const check = new Check(Type.Partial(Type.Object(fields), { additionalProperties: false }));
  return (filter) => {
    check.assert(filter, "filter", "invalid_input");
    return filter;
  };
}
