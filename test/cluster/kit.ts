// Kernels of a cluster, in this process and in others. All of them end with the test.
import { fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { onTestFinished } from "vitest";
import { openClusterStore } from "../../plugins/nats/src/cluster/store.ts";
import { settingsFrom } from "../../plugins/nats/src/options.ts";
import { openKernel } from "../kit.ts";

/** Starts host.ts. What it is asked resolves with undefined if it ends first. */
export function startHost(options) {
  const child = fork(join(import.meta.dirname, "host.ts"), [JSON.stringify(options)], {
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  const replies = new EventEmitter();
  const exited = once(child, "exit").then(([code, signal]) => signal ?? code);
  const reply = (id) => Promise.race([once(replies, id).then(([value]) => value), exited.then(() => undefined)]);
  const ready = reply("ready");
  let asked = 0;
  let stderr = "";
  child.on("message", ({ id, value }) => replies.emit(id, value));
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const end = (signal) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => end("SIGKILL"));
  return {
    pid: child.pid,
    ready,
    end,
    stderr: () => stderr,
    signal: (name) => child.kill(name),
    async ask(method, input) {
      await ready;
      const id = `${++asked}`;
      child.send({ id, method, input }, () => {});
      return reply(id);
    },
  };
}

/** A kernel that reads and decides, and leaves all else to the others: it has no tools, and never takes the duty. */
export function openObserver(bus) {
  const openStore = async (context) => ({
    ...(await openClusterStore(settingsFrom(bus), context, { publishes: false })),
    prune: async () => 0,
  });
  return openKernel({ plugins: [{ id: "store", openStore, setup() {} }], resume: false });
}

export async function openNats({ servers }) {
  const nc = await connect({ servers, maxReconnectAttempts: -1, reconnectTimeWait: 100 });
  onTestFinished(() => nc.close());
  return { nc, jsm: await jetstreamManager(nc, { checkAPI: false }) };
}

/** Every message in the public stream, as an ordinary consumer gets them. */
export async function publishedEvents({ nc, jsm }, prefix = "postern") {
  const stream = `${prefix.toUpperCase()}_EVENTS`;
  const { messages } = (await jsm.streams.info(stream)).state;
  const events = [];
  for await (const message of messages === 0 ? [] : await (await jetstream(nc).consumers.get(stream)).consume()) {
    if (events.push(message.json()) === messages) break;
  }
  return events;
}
