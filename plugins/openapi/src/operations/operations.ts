import { messageOf } from "@postern/protocol";
import type { Credential, Credentials } from "../credentials/credentials.ts";
import type { Document } from "../document/document.ts";
import { prose, type Warn } from "../document/fields.ts";
import { Reach } from "../schemas/reach.ts";
import { Schemas } from "../schemas/schemas.ts";
import { type Body, bodyOf, type Media } from "./body.ts";
import { type Input, inputOf } from "./input.ts";
import { nameRoutes } from "./names.ts";
import { outputOf } from "./output.ts";
import { type Parameter, parametersOf } from "./parameters.ts";
import { type Route, routesOf, serverOf } from "./routes.ts";

/** All that is needed to declare an operation and to call it. It holds on to no part of the document's paths. */
export interface Operation extends Pick<Route, "method" | "path">, Pick<Input, "bodyIn"> {
  name: string;
  description: string;
  baseUrl: string;
  parameters: Parameter[];
  body: Body | undefined;
  expected: Omit<Media, "media"> | undefined;
  credentials: Credential[];
  input: Reach;
  output: Reach;
}

/** The operations that can be called. Each of the others gets a warning. */
export function operationsOf(
  document: Document,
  baseUrl: string | undefined,
  credentials: Credentials,
  warn: Warn,
): Operation[] {
  const all = {
    request: new Schemas(document, "request"),
    multipart: new Schemas(document, "multipart"),
    response: new Schemas(document, "response"),
  };

  function operationOf(route: Route, name: string, remark: Warn): Operation {
    const { method, path, operation, pathItem } = route;
    const server = baseUrl ?? serverOf(route, document);
    if (server === undefined) throw new Error("it has no server with an absolute URL. Give baseUrl");
    const body = bodyOf(route, document, all);
    const schemas = body?.schemas ?? all.request;
    const parameters = parametersOf(route, document, schemas, credentials.slots);
    const { schema, note, bodyIn } = inputOf(parameters, body);
    const answer = outputOf(route, document, all.response, remark);
    const input = new Reach(schema, schemas);
    const output = new Reach(answer.schema, all.response);
    const missing = [...new Set([...input.missing, ...output.missing])];
    if (missing.length > 0) remark(`has untyped values, since these lead nowhere: ${missing.join(", ")}`);
    const about = prose(operation.summary, operation.description) || prose(pathItem.summary, pathItem.description);
    return {
      name,
      method,
      path,
      description: prose(operation.deprecated === true && "Deprecated.", about, note, `${method} ${path}`),
      baseUrl: server,
      parameters,
      body,
      bodyIn,
      expected: answer.media && { kind: answer.media.kind, mediaType: answer.media.mediaType },
      credentials: credentials.neededBy(route),
      input,
      output,
    };
  }

  const routes = routesOf(document, warn);
  if (routes.length === 0) warn("The document has no operations.");
  else if (baseUrl === undefined && !routes.some((route) => serverOf(route, document))) {
    throw new Error("it names no server with an absolute URL. Give baseUrl");
  }
  return [...nameRoutes(routes)].flatMap(([route, name]) => {
    const remark: Warn = (text) =>
      warn(`${route.operation.operationId ?? name} (${route.method} ${route.path}) ${text}.`);
    try {
      return [operationOf(route, name, remark)];
    } catch (error) {
      remark(`is left out: ${messageOf(error)}`);
      return [];
    }
  });
}
