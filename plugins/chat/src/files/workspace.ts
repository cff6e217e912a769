// Both ways between a chat and the workspace: attachments come in as its paths, and the agent sends its files.
import { buffer } from "node:stream/consumers";
import { type Caller, type PluginContext, PosternError, Type } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { parseUserId, SentFile } from "@postern/protocol/chat";
import type {} from "@postern/workspace";
import { ChatError } from "../errors.ts";
import type { Skills } from "../users/skills.ts";
import type { FileStore } from "./store.ts";

export const SEND_FILE = "chat_send_file";

/** The paths in their normal form. Each must be a file that the user's tools could read. */
export function checkAttachments(ctx: PluginContext, owner: Caller, paths: readonly string[]): Promise<string[]> {
  const check = async (path: string): Promise<string> => {
    const workspace = ctx.optionalService("workspace");
    if (workspace === undefined) throw new ChatError("invalid_input", "Attachments need the workspace plugin.");
    const file = await workspace.file({ ...owner, runId: "" }, path).catch((error: unknown) => {
      throw new ChatError("invalid_input", `An attachment cannot be read: ${messageOf(error)}`, { path });
    });
    return file.path;
  };
  return Promise.all(paths.map(check));
}

export function registerSendFile(ctx: PluginContext, files: FileStore, skills: Skills, maxFileBytes: number): void {
  /** Sending a file shows it, so the tool is no freer than reading is. */
  const readAccess = async ({ principal, sessionId, runId }: Caller): Promise<"allow" | "ask" | undefined> =>
    (await ctx.kernel.describe({ principal, sessionId, runId })).tools.find(({ name }) => name === "file_read")?.access;

  ctx.tool({
    name: SEND_FILE,
    description: "Send a file of the workspace to the user, as an attachment of your reply.",
    input: Type.Object({ path: Type.String({ minLength: 1, description: "From the workspace's root." }) }),
    output: SentFile,
    effect: "read",
    summarize: ({ path }) => `Send ${path}`,
    async check(_input, call) {
      if (!(await readAccess(call))) throw new Error("No file can be sent, because file_read is not available.");
    },
    needsApproval: async (_input, call) => (await readAccess(call)) === "ask" || undefined,
    async execute({ path: given }, call) {
      const { path, size, content } = await ctx.service("workspace").file(call, given, call.signal);
      if (size > maxFileBytes) {
        throw new PosternError(
          "limit_exceeded",
          `${path} has ${size} bytes, and ${maxFileBytes} can be sent (maxFileBytes).`,
        );
      }
      const file = await files.save(call, path, await buffer(content));
      const { url, fileName, ...rest } = file;
      call.emit("artifact", { name: fileName, uri: url, ...rest });
      return file;
    },
  });
  ctx.hook("toolVisible", ({ name }, { principal }) => {
    if (name !== SEND_FILE) return true;
    return (
      parseUserId(principal) !== undefined &&
      skills.seemsOn("workspace", principal) &&
      !!ctx.optionalService("workspace")
    );
  });
}
