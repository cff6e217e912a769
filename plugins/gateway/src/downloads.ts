import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { ChatService } from "@postern/chat";
import { create as contentDisposition } from "content-disposition";
import { Refusal } from "./refusal.ts";

export const FILES_PATH = "/files/";

/** `GET /files/<id>?user=<userId>`. Another's file and no file look the same. */
export async function download(
  chat: ChatService,
  surface: string,
  { request, response, url }: { request: IncomingMessage; response: ServerResponse; url: URL },
): Promise<void> {
  const userId = url.searchParams.get("user");
  if (userId === null) throw new Refusal(400, "Name the file's owner, as ?user=<userId>.");
  const file = await chat.file(url.pathname.slice(FILES_PATH.length), { surface, userId });
  if (file === undefined) throw new Refusal(404, "This user was sent no such file.");
  response.writeHead(200, {
    "content-type": file.mimeType,
    "content-length": file.size,
    "content-disposition": contentDisposition(file.fileName),
    // The file is a model's work, and this origin is the console's.
    "content-security-policy": "sandbox; default-src 'none'",
  });
  await pipeline(request.method === "HEAD" ? [] : file.content, response);
}
