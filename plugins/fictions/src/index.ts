import { definePlugin, type Plugin } from "@postern/kernel";
import { registerNamespace } from "./namespace.ts";
import { createFictionsService, type FictionsService } from "./service.ts";
import { registerTools } from "./tools.ts";

export { createFictionsService, type FictionsService } from "./service.ts";
export { type FictionsTask, fictionsTasks } from "./tasks.ts";

export interface FictionsOptions {
  /** Pass one to look at it afterwards. Left out: a service of its own, with fresh data. */
  service?: FictionsService;
}

/** The example plugin: a small book-production service, as tools and as the namespace `Fictions`. */
export function fictions({ service = createFictionsService() }: FictionsOptions = {}): Plugin {
  return definePlugin({
    id: "fictions",
    setup(ctx) {
      registerTools(ctx, service);
      registerNamespace(ctx, service);
    },
  });
}
