import { type Batch, many, single } from "../harness/batch.ts";
import {
  additions,
  groupedRows,
  inNewSession,
  oneCall,
  parallelCalls,
  sequentialCalls,
  sortedNumbers,
} from "./scripts.ts";

export interface Workload {
  name: string;
  label: string;
  /** The least speed-up over the faster peer. */
  target?: number;
  rounds: number;
  /** How many runs a contender makes in its turn, one straight after another. */
  inARow: number;
  /** Reported as executions a second. */
  throughput?: true;
  /** Left out of the geometric mean. */
  aside?: true;
  /** New scripts for one run, at `scale` times the labelled size. */
  batch(scale: number): Batch;
}

export const WORKLOADS: Workload[] = [
  {
    name: "trivial",
    label: "`return 1 + 1`",
    target: 3,
    rounds: 60,
    inARow: 20,
    batch: (scale) => single(additions(scale)),
  },
  {
    name: "one-call",
    label: "one call",
    target: 3,
    rounds: 60,
    inARow: 20,
    batch: (scale) => single(scale === 1 ? oneCall() : sequentialCalls(scale)),
  },
  {
    name: "parallel",
    label: "30 calls in `Promise.all`",
    target: 3,
    rounds: 50,
    inARow: 15,
    batch: (scale) => single(parallelCalls(30 * scale)),
  },
  {
    name: "sequence",
    label: "100 calls in sequence",
    target: 1,
    rounds: 30,
    inARow: 5,
    batch: (scale) => single(sequentialCalls(100 * scale)),
  },
  {
    name: "rows",
    label: "fetch 5,000 rows (1 MB) and group them",
    target: 1,
    rounds: 20,
    inARow: 5,
    batch: (scale) => single(groupedRows(5000 * scale)),
  },
  {
    name: "sort",
    label: "generate and sort 200,000 numbers",
    target: 0.95,
    rounds: 12,
    inARow: 2,
    batch: (scale) => single(sortedNumbers(200_000 * scale)),
  },
  {
    name: "slow-calls",
    label: "16 parallel calls of 20 ms",
    target: 1.2,
    rounds: 8,
    inARow: 3,
    batch: (scale) => single(parallelCalls(16 * scale, "getRemoteItem")),
  },
  {
    name: "throughput",
    label: "executions a second, 16 at a time, one call each",
    target: 4,
    rounds: 8,
    inARow: 1,
    throughput: true,
    batch: (scale) => many(160 * scale, 16, oneCall),
  },
  {
    name: "sessions",
    label: "executions a second, each in a new session",
    target: 1.5,
    rounds: 5,
    inARow: 1,
    throughput: true,
    aside: true,
    batch: (scale) => many(160 * scale, 16, () => inNewSession(oneCall())),
  },
  {
    name: "sustained",
    label: "executions a second, one at a time without a pause",
    rounds: 5,
    inARow: 1,
    throughput: true,
    aside: true,
    batch: (scale) => many(120 * scale, 1, oneCall),
  },
];
