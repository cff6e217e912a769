import type { KernelOptions, Plugin } from "@postern/kernel";
import { TOOLS } from "./tools.ts";

const shop: Plugin = {
  id: "shop",
  setup(ctx) {
    const handles = TOOLS.map(({ method, ...tool }) => ctx.tool({ ...tool, name: method }));
    ctx.namespace({
      id: "shop",
      globalName: "Shop",
      createScope: ({ tool }) => Object.fromEntries(handles.map((handle) => [handle.name, tool(handle)])),
    });
  },
};

/** The defaults, except that one write is allowed. The other, `refundItem`, asks. */
export default { plugins: [shop], policy: { allow: ["reserveItem"] } } satisfies KernelOptions;
