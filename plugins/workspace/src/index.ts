import { definePlugin, type Plugin } from "@postern/kernel";
import { registerList } from "./files/list.ts";
import { registerRead } from "./files/read.ts";
import { registerWrite } from "./files/write.ts";
import { settingsFrom, type WorkspaceOptions } from "./options.ts";
import { openRoots } from "./paths/roots.ts";
import { registerSearch } from "./search/search.ts";
import { createService } from "./service.ts";
import { registerExec } from "./shell/exec.ts";

export type { WorkspaceCaller, WorkspaceOptions } from "./options.ts";
export { defaultCredentialFiles } from "./paths/protection.ts";
export type { WorkspaceService } from "./service.ts";

/** File tools that are confined to one folder, and a tool that runs programs in it, as the namespace `Workspace`. */
export function workspace(options: WorkspaceOptions = {}): Plugin {
  const settings = settingsFrom(options);
  return definePlugin({
    id: "workspace",
    async setup(ctx) {
      const roots = await openRoots(ctx, settings);
      ctx.provide("workspace", createService(roots));
      registerRead(ctx, roots, settings);
      registerList(ctx, roots);
      registerSearch(ctx, roots);
      registerWrite(ctx, roots);
      registerExec(ctx, roots, settings);
      // It requires no tool, so a policy that denies the shell leaves the file tools in place.
      ctx.namespace({
        id: "workspace",
        globalName: "Workspace",
        description: "Files in one folder.",
        prompt: "Workspace paths are relative to its root, and cannot leave it. Credential files are hidden.",
      });
    },
  });
}
