import { isFinal, PosternError, type Run, RunProgress, RunSettings, RunState } from "@postern/protocol";
import { codeOf } from "@postern/protocol/values";
import { Type } from "typebox";
import type { Core } from "../core.ts";
import { type Draft, draft } from "../events/drafts.ts";
import { Secrets } from "../events/secrets.ts";
import { newId } from "../journal/ids.ts";
import type { Change } from "../journal/record.ts";
import type { RunLog } from "../journal/run-log.ts";
import { Check } from "../schemas/check.ts";
import { Count, filterOf, OwnerFields, OwnerFilter } from "../schemas/requests.ts";
import type { Runs } from "../types.ts";
import { assertMove, moved, RUN_DEFAULTS, runStarted } from "./moves.ts";

const strict = { additionalProperties: false };
const Globs = Type.Array(Type.String({ minLength: 1 }));
const { goal, mode, maxSteps, maxFailures } = RunSettings.properties;
const { activeTarget, confidence } = RunProgress.properties;
const startCheck = new Check(
  Type.Object(
    { goal, ...OwnerFields, ...Type.Partial(Type.Object({ mode, maxSteps, maxFailures, tools: Globs })).properties },
    strict,
  ),
);
const updateCheck = new Check(Type.Partial(Type.Object({ activeTarget, confidence }), strict));
const globsCheck = new Check(Globs);
const checkedList = filterOf({ ...OwnerFilter, state: RunState, before: Type.String(), limit: Count });
const stateCheck = new Check(RunState);

export function createRuns({ logs, store, concealed }: Core): Runs {
  const secrets = new Secrets(concealed);
  const change = (runId: string, build: (run: Run, log: RunLog) => Change): Promise<Run> =>
    logs.existing(runId, async (log) => {
      await log.transact(() => build(log.run as Run, log));
      return structuredClone(log.run as Run);
    });
  const progress = (runId: string, build: (run: Run, log: RunLog) => Change): Promise<Run> =>
    change(runId, (run, log) => {
      if (isFinal(run.state))
        throw new PosternError("illegal_move", `Run ${runId} is ${run.state}, and cannot change.`);
      return build(run, log);
    });

  const held = new Set<string>();

  return {
    hold: (runId) =>
      logs.existing(runId, async (log) => {
        if (held.has(runId)) return undefined;
        held.add(runId);
        const letGo = log.needLease();
        let holding = true;
        const release = async (): Promise<void> => {
          if (!holding) return;
          holding = false;
          held.delete(runId);
          await letGo();
        };
        let claimed = false;
        try {
          claimed = await log.claim();
        } finally {
          if (!claimed) await release();
        }
        return claimed ? { release, isHeld: () => holding && log.holdsLease() } : undefined;
      }),

    async start(options) {
      startCheck.assert(options, "options", "invalid_input");
      const {
        goal,
        tools,
        mode = RUN_DEFAULTS.mode,
        maxSteps = RUN_DEFAULTS.maxSteps,
        maxFailures = RUN_DEFAULTS.maxFailures,
      } = options;
      const settings = {
        goal: secrets.scrub(goal),
        mode,
        maxSteps,
        maxFailures,
        automatic: false,
        ...(tools && { tools: [[...tools]] }),
      };
      return logs.with(newId(), async (log) => {
        await log.transact(() => ({ events: [runStarted(options, settings)] }));
        return structuredClone(log.run as Run);
      });
    },

    async get(runId) {
      try {
        await logs.loaded.get(runId)?.commit();
      } catch (error) {
        // Another kernel has taken the run over, which is no trouble of a reader's.
        if (codeOf(error) !== "conflict") throw error;
      }
      return store.run(runId);
    },

    async list(given = {}) {
      const { limit = 100, ...filter } = checkedList(given);
      return store.runs(filter, limit);
    },

    async move(runId, state, why) {
      const reason = why && secrets.scrub(why);
      stateCheck.assert(state, "state", "illegal_move");
      return change(runId, (run, log) => {
        assertMove(run, state);
        if (state === "done" && log.unfinished.size > 0) {
          throw new PosternError("illegal_move", `Run ${runId} cannot be done while an execution is unfinished.`);
        }
        return state === "failed" ? failure(log, reason) : { events: [moved(run.state, state, reason)] };
      });
    },

    step: (runId) =>
      progress(runId, ({ stepIndex, maxSteps }, log) =>
        stepIndex < maxSteps
          ? { events: [draft("run_updated", { stepIndex: stepIndex + 1 })] }
          : failure(log, `The run has had its ${maxSteps} steps (maxSteps).`),
      ),

    countFailure: (runId, reason) =>
      progress(runId, (run, log) => {
        const failureCount = run.failureCount + 1;
        const counted = draft("run_updated", { failureCount });
        if (failureCount < run.maxFailures) return { events: [counted] };
        return failure(
          log,
          `The run has failed ${failureCount} times (maxFailures), last with: ${secrets.scrub(reason)}`,
          [counted],
        );
      }),

    async update(runId, fields) {
      updateCheck.assert(fields, "fields", "invalid_input");
      return progress(runId, () => ({ events: [draft("run_updated", JSON.parse(JSON.stringify(fields)))] }));
    },

    async narrow(runId, tools) {
      globsCheck.assert(tools, "tools", "invalid_input");
      return progress(runId, (run) => ({
        events: [draft("run_updated", { tools: [...(run.tools ?? []), [...tools]] })],
      }));
    },
  };
}

function failure(log: RunLog, reason: string | undefined, before: Draft[] = []): Change {
  return {
    events: [...before, moved((log.run as Run).state, "failed", reason)],
    entries: [...log.unfinished].map(({ id }) => ({ type: "cancel", execution: id, reason: "Its run has failed." })),
  };
}
