// Which scenarios a lane has, and which of them a run takes.
import { Type, validated } from "@postern/kernel";
import { MAX_TIMER_MS, PosternError } from "@postern/protocol";
import type { Lane, Scenario, StandardId } from "../types.ts";
import { BASELINE_IDS, STANDARD_IDS, STANDARD_SCENARIOS } from "./standard.ts";

export interface Coverage {
  covered: StandardId[];
  missing: StandardId[];
  /** Those of `missing` that belong to the baseline. */
  missingBaseline: StandardId[];
}

interface LaneScenarios {
  alwaysOn: Scenario[];
  /** In the order in which they run, the always-on ones first. */
  all: Scenario[];
  coverage: Coverage;
}

const closed = { additionalProperties: false };
const Name = Type.String({ pattern: "^[a-z0-9][a-z0-9-]*$" });
const Callback = { type: "function" };
const milliseconds = (minimum: number): Type.TInteger => Type.Integer({ minimum, maximum: MAX_TIMER_MS });

const ScenarioShape = Type.Object(
  {
    id: Name,
    title: Type.String({ minLength: 1 }),
    timeoutMs: milliseconds(1),
    standardId: Type.Optional(Type.Enum([...STANDARD_IDS])),
    exclusive: Type.Optional(Type.Boolean()),
    run: Callback,
  },
  closed,
);
const LaneShape = Type.Object(
  {
    name: Name,
    description: Type.String(),
    start: Callback,
    scenarios: Type.Optional(Type.Array(Type.Unknown())),
    alwaysOn: Type.Optional(Type.Array(Type.Unknown())),
    profiles: Type.Optional(Type.Record(Type.String(), Type.Array(Name, { minItems: 1 }))),
    credentials: Type.Optional(
      Type.Object(
        {
          sources: Type.Record(Type.String(), Callback, { minProperties: 1 }),
          roles: Type.Optional(Type.Array(Type.String(), { minItems: 1 })),
        },
        closed,
      ),
    ),
    offers: Type.Optional(Type.Array(Type.Enum(["list-scenarios", "fail-fast", "allow-failures"]))),
    quietMs: Type.Optional(milliseconds(0)),
    startTimeoutMs: Type.Optional(milliseconds(1)),
  },
  closed,
);

/** Checks the lane's definition too. */
export function scenariosOf(lane: Lane): LaneScenarios {
  validated(LaneShape, lane, `Lane "${lane.name}"`, "invalid_plugin");
  const refuse = (problem: string): never => {
    throw new PosternError("invalid_plugin", `Lane "${lane.name}" ${problem}`);
  };
  const read = (entry: StandardId | Scenario): Scenario => {
    if (typeof entry === "string") {
      const known = STANDARD_SCENARIOS.find(({ id }) => id === entry);
      return known ?? refuse(`names "${entry}", which is no standard scenario. They are: ${STANDARD_IDS.join(", ")}.`);
    }
    validated(ScenarioShape, entry, `Lane "${lane.name}": scenario "${entry?.id}"`, "invalid_plugin");
    return entry;
  };
  const alwaysOn = (lane.alwaysOn ?? []).map(read);
  const all = [...new Set([...alwaysOn, ...(lane.scenarios ?? STANDARD_IDS).map(read)])];
  if (all.length === 0) refuse("has no scenarios.");
  for (const [id, namesakes] of Map.groupBy(all, ({ id }) => id)) {
    if (namesakes.length > 1) refuse(`has two scenarios with the id "${id}".`);
  }
  const covered = STANDARD_IDS.filter((id) => all.some(({ standardId }) => standardId === id));
  const missing = STANDARD_IDS.filter((id) => !covered.includes(id));
  const missingBaseline = missing.filter((id) => BASELINE_IDS.includes(id));
  return { alwaysOn, all, coverage: { covered, missing, missingBaseline } };
}

/** The always-on scenarios, and those that the ids and the profile name. Naming none selects all. */
export function selectScenarios(lane: Lane, ids: readonly string[] = [], profile?: string): Scenario[] {
  const { alwaysOn, all } = scenariosOf(lane);
  const profiles = lane.profiles ?? {};
  const inProfile = profile === undefined ? [] : profiles[oneOf(lane, "profile", profile, Object.keys(profiles))];
  const wanted = new Set([...ids, ...(inProfile ?? [])]);
  const known = all.map(({ id }) => id);
  const unknown = [...wanted].filter((id) => !known.includes(id));
  if (unknown.length > 0) throw lacks(lane, "scenario", unknown, known);
  return all.filter((scenario) => wanted.size === 0 || wanted.has(scenario.id) || alwaysOn.includes(scenario));
}

export function oneOf(lane: Lane, kind: string, name: string, known: readonly string[]): string {
  if (known.includes(name)) return name;
  throw lacks(lane, kind, [name], known);
}

function lacks(lane: Lane, kind: string, names: readonly string[], known: readonly string[]): PosternError {
  const quoted = names.map((name) => `"${name}"`).join(" or ");
  const choices = known.length > 0 ? `It has: ${known.join(", ")}.` : "It has none.";
  return new PosternError("invalid_input", `Lane "${lane.name}" has no ${kind} ${quoted}. ${choices}`);
}

export function describeCoverage({ covered, missing, missingBaseline }: Coverage): string {
  const named = missing.map((id) => (missingBaseline.includes(id) ? `${id} (baseline)` : id));
  const lacking = missing.length > 0 ? ` It lacks: ${named.join(", ")}.` : "";
  return `The lane covers ${covered.length} of the ${STANDARD_IDS.length} standard scenarios.${lacking}`;
}
