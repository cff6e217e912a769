import { type Static, Type } from "typebox";
import { Id } from "../ids.ts";

export const UserId = Type.String({ ...Id, description: "As `userIdOf` gives it." });

export const User = Type.Object({
  userId: UserId,
  platform: Type.String(),
  externalId: Type.String(),
  displayName: Type.Optional(Type.String()),
  isNew: Type.Boolean({ description: "True for the one request that made the user." }),
});
export type User = Static<typeof User>;

export const UserSettings = Type.Object({
  skills: Type.Record(Type.String(), Type.Boolean(), { description: "Each plugin that has tools, and if it is on." }),
  instructions: Type.Optional(Type.String({ description: "Given to the agent with each of the user's messages." })),
  values: Type.Record(Type.String(), Type.Unknown(), { description: "The surface's own, such as a language." }),
});
export type UserSettings = Static<typeof UserSettings>;

/** `usr-<platform>-<externalId>`. A `-` or `%` in the platform is percent-encoded, so no two users share an id. */
export function userIdOf(platform: string, externalId: string): string {
  return `usr-${platform.replaceAll("%", "%25").replaceAll("-", "%2D")}-${externalId}`;
}

/** Undefined for anything that `userIdOf` does not give. */
export function parseUserId(userId: string): { platform: string; externalId: string } | undefined {
  const [, encoded, externalId] = /^usr-([^-]+)-(.+)$/s.exec(userId) ?? [];
  if (encoded === undefined || externalId === undefined) return undefined;
  const platform = encoded.replaceAll("%2D", "-").replaceAll("%25", "%");
  return userIdOf(platform, externalId) === userId ? { platform, externalId } : undefined;
}
