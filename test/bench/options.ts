import { parseArgs } from "node:util";
import type { Section, Settings } from "./harness/bench.ts";
import { SECTIONS } from "./sections/index.ts";
import { WORKLOADS } from "./workloads/list.ts";

export interface Options extends Settings {
  sections: Section[];
  json: boolean;
}

const namesOf = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);

const USAGE = `Usage: ./x bench [name...] [--quick] [--only postern] [--json]

Sections:  ${namesOf(SECTIONS).join(", ")}
Workloads: ${namesOf(WORKLOADS).join(", ")}

A workload's name narrows the sections that run workloads, as in "tenfold sort".

  --quick         fewer rounds
  --only postern  leave out the peers
  --json          print the data in place of tables`;

/** Gives the usage text in place of options when help is asked for. */
export function readOptions(args: string[]): Options | string {
  const { values, positionals: names } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      quick: { type: "boolean", default: false },
      json: { type: "boolean", default: false },
      only: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return USAGE;
  if (values.only !== undefined && values.only !== "postern") throw new Error(`--only takes "postern".\n\n${USAGE}`);
  const unknown = names.find((name) => !namesOf([...SECTIONS, ...WORKLOADS]).includes(name));
  if (unknown !== undefined) throw new Error(`There is no section or workload "${unknown}".\n\n${USAGE}`);

  const workloads = WORKLOADS.filter(({ name }) => names.includes(name));
  if (workloads.length > 0 && !SECTIONS.some(({ name, runsWorkloads }) => runsWorkloads && names.includes(name))) {
    names.push("workloads");
  }
  return {
    sections: SECTIONS.filter(({ name }) => names.length === 0 || names.includes(name)),
    workloads: workloads.length > 0 ? workloads : WORKLOADS,
    peers: values.only === undefined,
    quick: values.quick,
    json: values.json,
  };
}
