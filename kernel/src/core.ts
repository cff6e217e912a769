import type { Sandbox } from "@postern/sandbox";
import type { Logger } from "pino";
import type { Catalog } from "./catalog/catalog.ts";
import type { Views } from "./catalog/views.ts";
import type { EventTypes } from "./events/event-types.ts";
import type { EventFeed } from "./events/feed.ts";
import type { RunLogs } from "./journal/run-logs.ts";
import type { Limits } from "./limits.ts";
import type { ExecOptionRegistry } from "./plugins/exec-options.ts";
import type { HookRegistry } from "./plugins/hooks.ts";
import type { Store } from "./store/port.ts";
import type { Policy } from "./types.ts";

/** The parts of one kernel, which its other parts share. */
export interface Core {
  readonly limits: Limits;
  readonly resumes: boolean;
  readonly policy: Policy;
  /** Texts that plugins keep out of events and logs. */
  readonly concealed: string[];
  readonly logger: () => Logger;
  readonly store: Store;
  readonly logs: RunLogs;
  readonly sandbox: Sandbox;
  readonly catalog: Catalog;
  readonly views: Views;
  readonly hooks: HookRegistry;
  readonly eventTypes: EventTypes;
  readonly execOptions: ExecOptionRegistry;
  readonly feed: EventFeed;
}
