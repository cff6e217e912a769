// A kernel process of a cluster, with the bank's tools. It serves the bus, and closes on SIGTERM.
import { flushCompileCache } from "node:module";
import { agent } from "@postern/agent";
import { createKernel } from "@postern/kernel";
import { nats } from "@postern/nats";
import { bank } from "../fixtures/durable-bank.ts";

const { bus, ledger, model, stopAfterIntent } = JSON.parse(process.argv[2]);
const writing = new Map();

/** The bank, with a note of the calls that are under way. */
const watchedBank = {
  id: "bank",
  setup(ctx) {
    const watched = (execute) => (input, call) => {
      const result = execute(input, call);
      writing.set(call.callId, result);
      return result.finally(() => writing.delete(call.callId));
    };
    bank(ledger).setup({ tool: (tool) => ctx.tool({ ...tool, execute: watched(tool.execute) }) });
  },
};

/** Stops this process once, between the acknowledgement of an intent and the write. */
function stopping(plugin) {
  let stopped = false;
  const openStore = async (context) => {
    const store = await plugin.openStore(context);
    const append = async (record) => {
      const outcome = await store.append(record);
      if (stopped || !record.journal.includes('"intent"')) return outcome;
      stopped = true;
      process.kill(process.pid, "SIGSTOP");
      return outcome;
    };
    return { ...store, append };
  };
  return { ...plugin, openStore };
}

process.on("disconnect", () => process.exit(1));
const bot = model && agent({ ...model, mode: "regular" });
const kernel = await createKernel({
  plugins: [stopAfterIntent ? stopping(nats(bus)) : nats(bus), watchedBank, ...(bot ? [bot] : [])],
  policy: { allow: ["note"] },
});
const methods = {
  exec: kernel.exec,
  prompt: (request) => bot.run(request),
  settled: (callIds) => Promise.allSettled(callIds.map((callId) => writing.get(callId))),
};
process.on("message", async ({ id, method, input }) => process.send({ id, value: await methods[method](input) }));
process.on("SIGTERM", () => kernel.close().then(() => process.channel.unref()));
flushCompileCache();
process.send({ id: "ready" });
