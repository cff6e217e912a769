import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { ExecResult, Kernel, KernelOptions } from "@postern/kernel";
import { testKernel } from "@postern/kernel/testing";
import { onTestFinished } from "vitest";
import { type OpenApiOptions, openapi } from "./index.ts";

export interface Seen {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}
export type Respond = (response: ServerResponse, request: Seen) => unknown;

export function reply(response: ServerResponse, status: number, value: unknown): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

/** A loopback server that records its requests, and closes when the test ends. */
export async function serve(respond: Respond = (response) => reply(response, 200, { ok: true })) {
  const seen: Seen[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming) };
    seen.push(request);
    respond(response, request);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  onTestFinished(close);
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen, close };
}

export function documentOf(paths: object, rest: object = {}): object {
  return { openapi: "3.0.3", info: { title: "Test", version: "1" }, paths, ...rest };
}

export function bodyOf(schema: object, mediaType = "application/json", more: object = {}): object {
  return { required: true, content: { [mediaType]: { schema, ...more } } };
}

/** A kernel with the document as `Api`, against a server of its own. */
export async function openApi(
  spec: OpenApiOptions["spec"],
  {
    respond,
    policy,
    ...options
  }: Partial<OpenApiOptions> & { respond?: Respond; policy?: KernelOptions["policy"] } = {},
) {
  const server = await serve(respond);
  const warnings: string[] = [];
  const logger = { child: () => logger, warn: (text: string) => warnings.push(text) } as never;
  const plugin = openapi({ id: "api", spec, baseUrl: `${server.origin}/v1/`, ...options });
  const kernel: Kernel = await testKernel(plugin, { logger, ...(policy && { policy }) });
  onTestFinished(() => kernel.close());
  const exec = (code: string): Promise<ExecResult> => kernel.exec({ code });

  /** An expression's value, or the fields of the error that the script caught. */
  async function evaluate(expression: string): Promise<unknown> {
    const caught = "{ code: e.code, message: e.message, status: e.status, data: e.data }";
    const result = await exec(`try { return await (${expression}) } catch (e) { return ${caught} }`);
    if (result.status !== "completed") throw new Error(JSON.stringify(result));
    return result.value;
  }
  return { ...server, kernel, warnings, exec, evaluate };
}
