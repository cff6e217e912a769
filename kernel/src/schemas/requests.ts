import { Id as RequiredId } from "@postern/protocol";
import { Type } from "typebox";

export const Id = Type.Optional(RequiredId);

export const OwnerFields = { principal: Id, sessionId: Id };
