import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { OutgoingFrame } from "../../../protocol/src/chat/index.ts";
import type { PosternEngine } from "../engines/engine.ts";
import type { Section } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { nowMs } from "../harness/clock.ts";
import { median, p99 } from "../harness/statistics.ts";
import { type Figure, figure, rounded, type Target, under } from "../report/figures.ts";

type Agent = typeof import("../../../plugins/agent/src/index.ts");
type Connection = Pick<import("../../../plugins/agent/src/index.ts").AgentOptions, "baseUrl" | "apiKey" | "model">;

/** When each thing happened to one message, by `nowMs`. */
type Times = Record<
  "sent" | "toAgent" | "claiming" | "claimed" | "toModel" | "fromModel" | "fromAgent" | "received",
  number
>;

const CHATS = 500;
/** How long the model takes. The chats begin evenly over this time, so from then on all have a message under way. */
const MODEL_MS = 5000;
const WARM_UP_MESSAGES = 300;

/** By message text. Each process has its own part. */
const times = new Map<string, Partial<Times>>();

function stamp(text: string, what: keyof Times): void {
  times.set(text, { [what]: nowMs(), ...times.get(text) });
}

/** Each chat has a socket and a user of its own, and the kernel a data folder. The model is the stand-in, in this process. */
export const chats: Section = {
  name: "chats",
  async run(bench) {
    const { startStandIn }: typeof import("../../../plugins/agent/src/testing/index.ts") = await import(
      built("agent-testing")
    );
    await using cleanUp = new AsyncDisposableStack();
    let modelMs = 0;
    const model = await startStandIn({
      async respond({ messages }) {
        const text = `${messages.at(-1)?.text}`;
        stamp(text, "toModel");
        if (modelMs > 0) await sleep(modelMs);
        stamp(text, "fromModel");
        return "Your parcel left the depot this morning, and should be with you tomorrow.";
      },
    });
    cleanUp.defer(model.close);
    const postern = await bench.start("postern");
    const { url, token } = await postern.probe(import.meta.url, serve, model.connection);
    cleanUp.defer(() => postern.stop());
    const senders = await Promise.all(Array.from({ length: CHATS }, (_, index) => openChat(url, token, index)));
    const collect = async (texts: string[]): Promise<Times[]> => {
      const theirs = new Map(await postern.probe(import.meta.url, stamps, null));
      return texts.map((text) => ({ ...times.get(text), ...theirs.get(text) }) as Times);
    };

    for (const send of senders.slice(0, bench.count(WARM_UP_MESSAGES))) await send();
    modelMs = MODEL_MS;
    const rounds = 1 + bench.count(3);
    const cpuBefore = await postern.probe(import.meta.url, cpuMs, null);
    const steady = await Promise.all(
      senders.map(async (send, index) => {
        await sleep((index * MODEL_MS) / CHATS);
        const texts: string[] = [];
        while (texts.length < rounds) texts.push(await send());
        // The first round is only the ramp.
        return texts.slice(1);
      }),
    );
    const cpuEach = ((await postern.probe(import.meta.url, cpuMs, null)) - cpuBefore) / (CHATS * rounds);
    const [underWay, burst] = [
      await collect(steady.flat()),
      await collect(await Promise.all(senders.map((send) => send()))),
    ];
    return {
      figures: [
        delay(
          `${CHATS} chats under way: the gateway's own delay to the first chunk`,
          underWay.map(gatewayMs),
          under(5),
        ),
        delay("of that, the commit that keeps a resent message from running twice", underWay.map(claimMs)),
        delay("the delay with the agent's work and commits: all but the model", underWay.map(allButModelMs)),
        figure({ label: "the kernel's CPU time for one message and its whole reply", value: cpuEach, unit: "ms" }),
        delay(`all but the model, when all ${CHATS} send in the same instant`, burst.map(allButModelMs)),
      ],
    };
  },
};

/** From the surface's send to the agent, the claim, and from the agent's first text to the surface. */
function gatewayMs(times: Times): number {
  return times.toAgent - times.sent + claimMs(times) + (times.received - times.fromAgent);
}

/** The agent calls it, but it is the chat's own commit. */
function claimMs({ claiming, claimed }: Times): number {
  return claimed - claiming;
}

function allButModelMs({ sent, toModel, fromModel, received }: Times): number {
  return toModel - sent + (received - fromModel);
}

function delay(label: string, delaysMs: number[], target?: Target): Figure {
  if (delaysMs.some(Number.isNaN)) throw new Error("A message was not seen at every point of its way.");
  return figure({
    label,
    value: median(delaysMs),
    unit: "ms",
    detail: `median; p99 ${rounded(p99(delaysMs))} ms`,
    target,
  });
}

/** Gives a function that sends the chat's next message, and gives its text once the reply has ended. */
async function openChat(url: string, token: string, index: number): Promise<() => Promise<string>> {
  const socket = new WebSocket(`${url.replace("http", "ws")}/ws`, ["postern", `bearer.${token}`]);
  await once(socket, "open");
  let count = 0;
  return () =>
    new Promise((resolve, reject) => {
      const text = `Where is parcel ${index}-${++count}?`;
      const address = { messageId: `${count}`, userId: `usr-bench-${index}`, chat: { id: `${index}`, kind: "direct" } };
      socket.onclose = () => reject(new Error("The gateway closed a socket."));
      socket.onmessage = ({ data }) => {
        const frame = JSON.parse(data) as OutgoingFrame;
        if (frame.type === "text") stamp(text, "received");
        else if (frame.type === "end") resolve(text);
        else if (frame.type === "error") reject(new Error(frame.message));
      };
      stamp(text, "sent");
      socket.send(JSON.stringify({ type: "message", ...address, text }));
    });
}

export async function serve(
  { kernel }: PosternEngine,
  connection: Connection,
): Promise<{ url: string; token: string }> {
  const { agent }: Agent = await import(built("agent"));
  const { chat }: typeof import("../../../plugins/chat/src/index.ts") = await import(built("chat"));
  const { gateway }: typeof import("../../../plugins/gateway/src/index.ts") = await import(built("gateway"));
  await kernel.load(agent(connection));
  await kernel.load({
    id: "stopwatch",
    setup(ctx) {
      const service = ctx.service("agent");
      const { start } = service;
      const prompts = new Map<string, string>();
      service.start = (request) => {
        stamp(request.prompt, "toAgent");
        prompts.set(`${request.sessionId}`, request.prompt);
        return start({
          ...request,
          async claim(runId) {
            stamp(request.prompt, "claiming");
            const standing = (await request.claim?.(runId)) ?? runId;
            stamp(request.prompt, "claimed");
            return standing;
          },
        });
      };
      // It subscribes before the chat does, and so hears first.
      service.subscribe({ onDelta: ({ sessionId }) => stamp(`${prompts.get(sessionId)}`, "fromAgent") });
    },
  });
  await kernel.load(chat());
  const server = gateway({ port: 0 });
  await kernel.load(server);
  return { url: server.url, token: `${server.tokens.default}` };
}

export async function cpuMs(): Promise<number> {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export async function stamps(): Promise<[string, Partial<Times>][]> {
  return [...times];
}
