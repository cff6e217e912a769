import type { Section } from "../harness/bench.ts";
import { bus } from "./bus.ts";
import { catalog } from "./catalog.ts";
import { chats } from "./chats.ts";
import { check } from "./check.ts";
import { cluster } from "./cluster.ts";
import { cold } from "./cold.ts";
import { commands } from "./commands.ts";
import { webConsole } from "./console.ts";
import { eventLoop } from "./event-loop.ts";
import { features } from "./features.ts";
import { hosts } from "./hosts.ts";
import { idle } from "./idle.ts";
import { interfaces } from "./interfaces.ts";
import { openapi } from "./openapi.ts";
import { overload } from "./overload.ts";
import { plans } from "./plans.ts";
import { spinners } from "./spinners.ts";
import { tenfold } from "./tenfold.ts";
import { waiting } from "./waiting.ts";
import { websocket } from "./websocket.ts";
import { workloads } from "./workloads.ts";
import { writes } from "./writes.ts";

/** In the order in which they run and are printed. */
export const SECTIONS: Section[] = [
  workloads,
  writes,
  cold,
  openapi,
  eventLoop,
  idle,
  tenfold,
  interfaces,
  ...features,
  hosts,
  commands,
  spinners,
  waiting,
  overload,
  catalog,
  bus,
  cluster,
  plans,
  check,
  chats,
  websocket,
  webConsole,
];
