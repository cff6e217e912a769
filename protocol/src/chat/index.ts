export * from "./incoming.ts";
export * from "./outgoing.ts";
export { parseUserId, User, UserSettings, userIdOf } from "./users.ts";

/** A browser can set no header, so it offers the subprotocols `postern` and `bearer.<token>`. */
export const SOCKET_PROTOCOL = "postern";
export const TOKEN_PROTOCOL_PREFIX = "bearer.";
