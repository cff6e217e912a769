import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openKernel, pluginOf, tempFolder } from "./kit.ts";

const seed = Number(process.env.POSTERN_SEED ?? 1);
const BATCHES = Number(process.env.POSTERN_REPLAY_BATCHES ?? 3);
const SCRIPTS_PER_BATCH = 30;

/** The source of an expression that gives a promise. `see` adds to the trace what the script observed, and when. */
const { step } = fc.letrec((tie) => {
  const ms = fc.nat(12);
  const several = fc.array(tie("step"), { minLength: 2, maxLength: 4 });
  const combinator = fc.constantFrom("all", "race", "any", "allSettled");
  const call = fc.tuple(fc.constantFrom("read", "write"), ms, fc.boolean());
  return {
    step: fc.oneof(
      { maxDepth: 3, depthSize: "large" },
      call.map(([tool, ms, fails]) => `see(tools.${tool}({ ms: ${ms}, fails: ${fails}, nonce: Math.random() }))`),
      ms.map((ms) => `see(new Promise((resolve) => setTimeout(resolve, ${ms}, crypto.randomUUID())))`),
      fc.tuple(combinator, several).map(([name, steps]) => `see(Promise.${name}([${steps.join(", ")}]))`),
      several.map((steps) => steps.reduce((before, next) => `${before}.catch(() => {}).then(() => ${next})`)),
      fc.tuple(tie("step"), tie("step")).map(([a, b]) => `((Date.now() + trace.length) % 2 ? ${a} : ${b})`),
    ),
  };
});

/** Hands its trace to a write that asks, and returns the trace as it is after that, which is the replay's. */
const script = fc.array(step, { minLength: 2, maxLength: 4 }).map(
  (steps) => `
    const trace = [];
    const open = new Set();
    let made = 0;
    function see(promise) {
      const id = made++;
      const note = (what) => trace.push([id, what, Date.now(), new Date().toISOString(), Math.random()]);
      const noted = promise.then(() => note("kept"), (error) => note(error.code ?? error.name));
      promise.then((value) => typeof value === "object" || note(value), () => {});
      open.add(noted);
      noted.then(() => open.delete(noted));
      return promise;
    }
    await Promise.allSettled([${steps.join(", ")}]);
    do {
      await Promise.all(open);
      await new Promise((resolve) => setTimeout(resolve));
    } while (open.size > 0);
    await tools.witness({ trace });
    return trace;`,
);

test(
  `a replay in a new kernel sees what the first run saw, in any order of completion (seed ${seed})`,
  async () => {
    const batch = fc.array(script, { minLength: SCRIPTS_PER_BATCH, maxLength: SCRIPTS_PER_BATCH });
    const property = fc.asyncProperty(batch, fc.constantFrom(2, 5, 32), async (scripts, maxPendingToolCalls) => {
      let answers = 0;
      const execute = async ({ ms, fails }) => {
        await new Promise((resolve) => (ms === 0 ? resolve() : setTimeout(resolve, ms)));
        if (fails) throw new Error("Refused.");
        return ++answers;
      };
      const witness = { effect: "write", execute: () => null };
      const options = {
        dataDir: tempFolder(),
        plugins: [pluginOf({ read: execute, write: { effect: "write", execute }, witness })],
        policy: { allow: ["write"] },
        limits: { maxPendingToolCalls, maxOutputBytes: 2 ** 20 },
      };
      const first = await openKernel(options);
      const paused = await Promise.all(scripts.map((code) => first.exec({ code })));
      await first.close();
      const answersBefore = answers;

      const second = await openKernel(options);
      const onApproval = () => "allow_once";
      const replayed = await Promise.all(paused.map(({ executionId }) => second.wait({ executionId, onApproval })));
      await second.close();
      for (const [index, code] of scripts.entries()) {
        expect(paused[index], code).toMatchObject({ reason: "approval" });
        expect(replayed[index], code).toMatchObject({
          status: "completed",
          value: paused[index].approvals[0].input.trace,
        });
      }
      expect(answers).toBe(answersBefore);
    });
    await fc.assert(property, { seed, numRuns: BATCHES, endOnFailure: true });
  },
  20_000 * BATCHES,
);
