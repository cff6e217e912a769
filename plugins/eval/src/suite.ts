import type { Mode, RunSettings } from "@postern/agent";
import { type KernelOptions, type Plugin, PosternError, Type, validated } from "@postern/kernel";
import { MODES } from "./modes.ts";
import type { Strategy } from "./scripted/strategy.ts";

type Awaitable<Value> = Value | Promise<Value>;
export type Answer = Record<string, unknown>;

/** One attempt's own service, and the plugins over it. */
export interface Fixture<State = unknown> {
  plugins: readonly Plugin[];
  /** The service's data, as JSON. It is read before and after the run. */
  state?(): Awaitable<State>;
  /** The service's running count of calls. Left out: the tool calls that reach the kernel are counted. */
  serviceCalls?(): number;
  close?(): Awaitable<void>;
}

export interface Task<State = unknown> {
  id: string;
  /** States the job and the keys of the answer. */
  prompt: string;
  /** The keys that the answer must have. The order of a list does not matter. */
  expected?: Answer;
  /** Keys of `expected` whose lists must be in order. */
  ordered?: readonly string[];
  /** Keys of `expected` that hold a count, for which a list of that length is also right. */
  counts?: readonly string[];
  /** Edits a copy of the first state into the right final one. Left out: the state must not change. */
  change?(state: State): Awaitable<void>;
  /** Returns what is wrong, or nothing. */
  check?(outcome: {
    answer: Answer | undefined;
    finalText: string;
    before: State;
    after: State;
  }): Awaitable<string | undefined>;
  /** How the scripted model does the task. A real model needs none. */
  scripted?: Strategy;
}

export interface Suite<State = unknown> extends Pick<KernelOptions, "config" | "policy" | "limits"> {
  name: string;
  /** Runs for each task in each mode, and must give fresh data. */
  setup(): Awaitable<Fixture<State>>;
  tasks: readonly Task<State>[];
  /** Name globs of the tools that a mode is offered. A mode that is left out gets them all. */
  tools?: Partial<Record<Mode, readonly string[]>>;
  /** Added to each mode's system prompt. */
  instructions?: string;
  agent?: Pick<RunSettings, "maxSteps" | "maxFailures" | "contextTokens" | "maxResultBytes">;
}

/** Types a suite, inferring its state from `setup`. */
export function defineSuite<State>(suite: Suite<State>): Suite<State> {
  return suite;
}

export const closed = { additionalProperties: false };
export const callback = Type.Optional({ type: "function" });
export const positive = Type.Optional(Type.Integer({ minimum: 1 }));
const names = Type.Optional(Type.Array(Type.String()));
const object = Type.Optional(Type.Object({}));

const TaskShape = Type.Object(
  {
    id: Type.String({ pattern: "^[^,\\s]+$" }),
    prompt: Type.String({ minLength: 1 }),
    expected: object,
    ordered: names,
    counts: names,
    change: callback,
    check: callback,
    scripted: Type.Optional(Type.Object({ regular: callback, script: callback }, closed)),
  },
  closed,
);

const SuiteShape = Type.Object(
  {
    name: Type.String({ minLength: 1 }),
    setup: { type: "function" },
    tasks: Type.Array(TaskShape, { minItems: 1 }),
    tools: Type.Optional(Type.Object(Object.fromEntries(MODES.map((mode) => [mode, names])), closed)),
    instructions: Type.Optional(Type.String()),
    agent: Type.Optional(
      Type.Object(
        { maxSteps: positive, maxFailures: positive, contextTokens: positive, maxResultBytes: positive },
        closed,
      ),
    ),
    config: object,
    policy: object,
    limits: object,
  },
  closed,
);

const FixtureShape = Type.Object(
  { plugins: Type.Array(Type.Unknown()), state: callback, serviceCalls: callback, close: callback },
  closed,
);

export function refuse(message: string): never {
  throw new PosternError("invalid_config", message);
}

export function checkSuite<State>(suite: Suite<State>): void {
  validated(SuiteShape, suite, "suite", "invalid_config");
  for (const [index, { id, expected = {}, change, check }] of suite.tasks.entries()) {
    if (suite.tasks.findIndex((task) => task.id === id) !== index) refuse(`Two tasks have the id "${id}".`);
    if (Object.keys(expected).length === 0 && !change && !check) {
      refuse(`Task "${id}" checks nothing. Give it "expected", "change" or "check".`);
    }
  }
}

export function checkFixture<State>(fixture: Fixture<State>, tasks: readonly Task<State>[]): void {
  validated(FixtureShape, fixture, "suite.setup()", "invalid_config");
  const changing = tasks.find((task) => task.change);
  if (changing && !fixture.state) refuse(`Task "${changing.id}" has "change", so setup() must give "state".`);
}

/** All of the tasks, the first so many, or those with these ids. */
export function selectTasks<State>({ name, tasks }: Suite<State>, wanted?: number | readonly string[]): Task<State>[] {
  if (typeof wanted !== "object") return tasks.slice(0, wanted);
  const known = tasks.map((task) => task.id).join(", ");
  return [...new Set(wanted)].map(
    (id) => tasks.find((task) => task.id === id) ?? refuse(`Suite "${name}" has no task "${id}". It has: ${known}.`),
  );
}
