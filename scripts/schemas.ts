// Writes docs/schemas from the protocol: a JSON Schema for each message on the bus, and an AsyncAPI document.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TSchema, Type } from "typebox";
import {
  BUS_VERSION,
  DEFAULT_PREFIX,
  ENDPOINT_NAMES,
  ENDPOINTS,
  PARTS_HEADER,
  replySchema,
  SERVICE_NAME,
} from "../protocol/src/bus/index.ts";
import { EventEnvelope, KERNEL_EVENTS, PLUGIN_EVENTS } from "../protocol/src/index.ts";

export const SCHEMA_FOLDER = join(import.meta.dirname, "..", "docs", "schemas");

const { toast, ...pluginEvents } = PLUGIN_EVENTS;
const { seq: _seq, cursor: _cursor, ...origin } = EventEnvelope.properties;

/** A type that is not listed here is a plugin's own, and its payload is any object. */
const Event = {
  ...EventEnvelope,
  description: `Validate an event that has a ${PARTS_HEADER} header after reading its parts.`,
  allOf: Object.entries({ ...KERNEL_EVENTS, ...pluginEvents }).map(([type, { channel, payload }]) => ({
    if: { properties: { type: { const: type } } },
    // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
    then: { properties: { channel: { const: channel }, payload } },
  })),
};
const Toast = Type.Object({
  ...origin,
  type: Type.Literal("toast"),
  channel: Type.Literal("toast"),
  payload: toast.payload,
});

const SCHEMAS: [name: string, schema: TSchema][] = [
  ["event", Event],
  ["toast", Toast],
  ...ENDPOINT_NAMES.flatMap((name): [string, TSchema][] => [
    [`${name}.request`, ENDPOINTS[name].request],
    [`${name}.reply`, replySchema(name)],
  ]),
];

const TOKEN = "Each UTF-8 byte outside A-Z a-z 0-9 _ - is written %XX.";
const link = (...path: string[]): object => ({ $ref: `#/${path.join("/")}` });
const keyOf = (name: string): string => name.replaceAll(".", "_");

const jsonMessage = (name: string): object => ({
  headers: link("components", "schemas", "headers"),
  payload: { $ref: `./${name}.json` },
});
const bytesMessage = (description: string): object => ({ contentType: "application/octet-stream", description });

/** A chat connection is a stream of bytes each way, so its bodies have no schema. */
const CHAT = [
  ["open", "chat.{surface}.open", "Empty.", 'JSON: `{ ok: true, value: "<connection>" }` or `{ ok: false, error }`.'],
  ["send", "chat.{surface}.{connection}.send", "The next bytes: JSON frames, one a line, cut anywhere.", "Empty."],
  [
    "pull",
    "chat.{surface}.{connection}.pull",
    "How many ms it may wait, in digits.",
    "The next bytes, or none in time.",
  ],
  ["close", "chat.{surface}.{connection}.close", "Empty.", "Empty."],
] as const;

function channel(name: string, subject: string | undefined, message = jsonMessage(name)): [string, object] {
  const parameters = [...(subject ?? "").matchAll(/\{(\w+)\}/g)].map(([, key]) => [
    key,
    { description: key === "connection" ? "As `open` gave it." : TOKEN },
  ]);
  return [
    keyOf(name),
    {
      address: subject === undefined ? null : `${DEFAULT_PREFIX}.${subject}`,
      ...(parameters.length > 0 && { parameters: Object.fromEntries(parameters) }),
      messages: { [keyOf(name)]: message },
    },
  ];
}

function asyncApi(): object {
  const sends = (name: string, summary: string): object => ({
    action: "send",
    summary,
    channel: link("channels", name),
  });
  const requests = ENDPOINT_NAMES.map((name) => [
    keyOf(name),
    {
      action: "receive",
      summary: ENDPOINTS[name].summary,
      channel: link("channels", keyOf(`${name}.request`)),
      reply: { channel: link("channels", keyOf(`${name}.reply`)) },
      bindings: { nats: { queue: SERVICE_NAME } },
    },
  ]);
  const chatRequests = CHAT.map(([verb]) => [
    `chat_${verb}`,
    {
      action: "receive",
      summary: "For a chat surface. chat-client.md, one folder up, has the rules.",
      channel: link("channels", `chat_${verb}_request`),
      reply: { channel: link("channels", `chat_${verb}_reply`) },
    },
  ]);
  return {
    asyncapi: "3.0.0",
    info: {
      title: "Postern",
      version: BUS_VERSION,
      description: "What a kernel sends and answers on NATS. bus-protocol.md, one folder up, has the rules.",
    },
    defaultContentType: "application/json",
    servers: { local: { host: "127.0.0.1:4222", protocol: "nats" } },
    channels: Object.fromEntries([
      channel("event", "events.{session}.{run}.{channel}.{type}"),
      channel("toast", "toasts.{session}"),
      ...ENDPOINT_NAMES.flatMap((name) => [
        channel(`${name}.request`, ENDPOINTS[name].area === "caller" ? `${name}.{principal}` : name),
        channel(`${name}.reply`, undefined),
      ]),
      ...CHAT.flatMap(([verb, subject, request, reply]) => [
        channel(`chat.${verb}.request`, subject, bytesMessage(request)),
        channel(`chat.${verb}.reply`, undefined, bytesMessage(reply)),
      ]),
    ]),
    operations: {
      events: sends("event", "Every event, through JetStream: at least once, and in order within a run."),
      toasts: sends("toast", "Notices for the moment, which are not stored."),
      ...Object.fromEntries([...requests, ...chatRequests]),
    },
    components: {
      schemas: {
        headers: Type.Object({
          [PARTS_HEADER]: Type.Optional(Type.String({ description: "`<id> <count>`: the body is stored in parts." })),
          "Nats-Msg-Id": Type.Optional(Type.String({ description: "On an event: the same on every delivery." })),
        }),
      },
    },
  };
}

/** The text of each file, by its name. */
export function schemaFiles(): Record<string, string> {
  const documents: [string, object][] = [
    ["asyncapi", asyncApi()],
    ...SCHEMAS.map(([title, schema]): [string, object] => [
      title,
      { $schema: "http://json-schema.org/draft-07/schema#", title, ...schema },
    ]),
  ];
  return Object.fromEntries(documents.map(([name, value]) => [`${name}.json`, `${JSON.stringify(value, null, 2)}\n`]));
}

if (import.meta.main) {
  rmSync(SCHEMA_FOLDER, { recursive: true, force: true });
  mkdirSync(SCHEMA_FOLDER);
  for (const [name, text] of Object.entries(schemaFiles())) writeFileSync(join(SCHEMA_FOLDER, name), text);
}
