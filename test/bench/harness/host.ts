// A contender's process: it starts one engine, and runs the probes that the benchmark sends.
import type { Engine } from "../engines/engine.ts";

export interface Request {
  moduleUrl: string;
  probe: string;
  input: unknown;
}

export type Reply = { ok: true; value?: unknown } | { ok: false; message: string };

const [name, folder] = process.argv.slice(2);
const engine: Engine = await (await import(`../engines/${name}.ts`)).start(folder);

async function answer({ moduleUrl, probe, input }: Request): Promise<Reply> {
  try {
    const run = (await import(moduleUrl))[probe];
    if (run === undefined) return { ok: false, message: `${moduleUrl} must export the probe "${probe}".` };
    return { ok: true, value: await run(engine, input) };
  } catch (error) {
    return { ok: false, message: error instanceof Error ? (error.stack ?? error.message) : String(error) };
  }
}

process.on("message", async (request: Request) => process.send?.(await answer(request)));
process.on("disconnect", async () => {
  await engine.close?.();
  process.exit();
});
process.send?.({ ok: true } satisfies Reply);
