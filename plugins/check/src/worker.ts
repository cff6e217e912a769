// The checker's process. It answers one request at a time, and ends when its host does.

import { flushCompileCache } from "node:module";
import { createContext, Script } from "node:vm";
import { codeOf } from "@postern/protocol/values";
import { findFaults } from "./analysis/find-faults.ts";
import type { Finding, Reply, Request } from "./messages.ts";

// Only code that is run through `vm` can be timed out.
const context = createContext({});
const runWork = new Script("work()");

function answer({ code, excerpt, timeoutMs }: Request): Reply {
  try {
    context.work = (): Finding[] => findFaults(code, excerpt);
    return { findings: runWork.runInContext(context, { timeout: timeoutMs }) };
  } catch (error) {
    const timedOut = codeOf(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    return { failure: timedOut ? `the check took more than ${timeoutMs} ms (timeoutMs)` : String(error) };
  }
}

process.on("message", (request: Request) => process.send?.(answer(request)));
// The host kills this process, so the cache would not be written at its exit.
flushCompileCache();
