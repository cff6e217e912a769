import { buffer } from "node:stream/consumers";
import type {} from "@postern/chat";
import { type PluginContext, PosternError } from "@postern/kernel";
import type {} from "@postern/mcp";

const SENT_FILE = "/files/";

/** The bytes of a file that the agent sent, or that an MCP server returned. No other URI is followed. */
export async function readArtifact(ctx: PluginContext, uri: string): Promise<Buffer> {
  const content = uri.startsWith(SENT_FILE)
    ? await ctx
        .optionalService("chat")
        ?.file(uri.slice(SENT_FILE.length))
        .then((file) => file && buffer(file.content))
    : (await ctx.optionalService("mcp")?.readArtifact(uri))?.data;
  if (content === undefined) throw new PosternError("not_found", "This file is not kept here.");
  return content;
}
