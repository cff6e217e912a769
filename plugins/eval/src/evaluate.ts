import type { AgentOptions, Api, Mode } from "@postern/agent";
import { Type, validated } from "@postern/kernel";
import { attempt } from "./attempt.ts";
import { chooseModel, SCRIPTED, startScripted } from "./connection.ts";
import { DEFAULT_MODES, MODES } from "./modes.ts";
import { type Report, SCRIPTED_NOTICE, type TaskResult, totalsOf } from "./report.ts";
import { callback, checkSuite, closed, positive, type Suite, selectTasks } from "./suite.ts";
import { loadTokenizer, TOKENIZER } from "./tokens.ts";

export interface EvaluateOptions extends Pick<AgentOptions, "apiKey" | "baseUrl" | "api" | "body" | "maxSteps"> {
  /** A model's name, or "scripted". Left out: "scripted" if there is no key or base URL, or else `OPENAI_MODEL`. */
  model?: string | undefined;
  /** `regular` and `code-namespace` when left out. */
  modes?: readonly Mode[] | undefined;
  /** The first so many, or these ids. */
  tasks?: number | readonly string[] | undefined;
  /** Offers every mode all the tools that the suite offers any. */
  sameTools?: boolean | undefined;
  /** Aborting cancels the task under way. The report holds what had run. */
  signal?: AbortSignal | undefined;
  onResult?: ((result: TaskResult) => void) | undefined;
}

const text = Type.Optional(Type.String({ minLength: 1 }));

const Options = Type.Object(
  {
    model: text,
    apiKey: text,
    baseUrl: text,
    api: Type.Optional(Type.Enum(["responses", "chat"])),
    body: Type.Optional(Type.Object({})),
    maxSteps: positive,
    modes: Type.Optional(Type.Array(Type.Enum(MODES), { minItems: 1 })),
    tasks: Type.Optional(Type.Union([Type.Integer({ minimum: 1 }), Type.Array(Type.String(), { minItems: 1 })])),
    sameTools: Type.Optional(Type.Boolean()),
    signal: Type.Optional(Type.Unknown()),
    onResult: callback,
  },
  closed,
);

/** Runs each task in each mode, one at a time. A failed task is a result; a wrong suite or option throws. */
export async function evaluate<State>(given: Suite<State>, options: EvaluateOptions = {}): Promise<Report> {
  checkSuite(given);
  const settings = validated(Options, options, "options", "invalid_config") as EvaluateOptions;
  const { modes: wantedModes = DEFAULT_MODES, tasks: wantedTasks, sameTools, signal, onResult, ...server } = settings;
  const suite = sameTools ? withSameTools(given) : given;
  const modes = [...new Set(wantedModes)];
  const tasks = selectTasks(suite, wantedTasks);
  const model = chooseModel(server);
  const countTokens = await loadTokenizer();
  const standIn = model === SCRIPTED ? await startScripted(tasks, modes) : undefined;
  const agentOptions = { ...server, model, ...standIn?.connection };

  const results: TaskResult[] = [];
  let api: Api | null = null;
  try {
    for (const { task, mode } of tasks.flatMap((task) => modes.map((mode) => ({ task, mode })))) {
      if (signal?.aborted) break;
      const outcome = await attempt({ suite, task, mode, agentOptions, countTokens, signal });
      api ??= outcome.api ?? null;
      results.push(outcome.result);
      onResult?.(outcome.result);
    }
  } finally {
    await standIn?.close();
  }
  const interrupted = signal?.aborted ?? false;
  return {
    ok: !interrupted && results.every(({ ok }) => ok),
    suite: suite.name,
    model,
    scripted: standIn !== undefined,
    ...(standIn && { notice: SCRIPTED_NOTICE }),
    api,
    tokenizer: TOKENIZER,
    sameTools: new Set(modes.map((mode) => suite.tools?.[mode]?.toSorted().join())).size === 1,
    interrupted,
    results,
    totals: totalsOf(results),
  };
}

function withSameTools<State>(suite: Suite<State>): Suite<State> {
  const globs = [...new Set(MODES.flatMap((mode) => suite.tools?.[mode] ?? "*"))];
  return { ...suite, tools: Object.fromEntries(MODES.map((mode) => [mode, globs])) };
}
