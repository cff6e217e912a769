// The checker's process. It answers one request at a time, and ends when its host does.
import { flushCompileCache } from "node:module";
import { runInNewContext } from "node:vm";
import { findFaults } from "./analysis/find-faults.ts";
import type { Reply, Request } from "./messages.ts";

function answer({ code, excerpt, timeoutMs }: Request): Reply {
  try {
    return { findings: runInNewContext("work()", { work: () => findFaults(code, excerpt) }, { timeout: timeoutMs }) };
  } catch (error) {
    const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    return { failure: timedOut ? `the check took more than ${timeoutMs} ms (timeoutMs)` : String(error) };
  }
}

process.on("message", (request: Request) => process.send?.(answer(request)));
// The host kills this process, so the cache would not be written at its exit.
flushCompileCache();
