export { eventsOf } from "../events/feed.ts";
export { type FolderContents, readFolder } from "./contents.ts";
export * from "./port.ts";
