import type { Call, Execution } from "./model.ts";

/** The most of the axis that waiting for people may take. A day's wait would otherwise leave no room for the calls. */
const WAITING_SHARE = 0.3;

export interface Span {
  kind: "running" | "waiting";
  from: number;
  to: number;
}

/** A call's life, with all that is still open ending at `end`. */
export function spansOf(call: Call, end: number): Span[] {
  const last = call.endedAt ?? end;
  const spans: Span[] = [];
  let from = call.startedAt;
  for (const wait of call.waits) {
    if (wait.from > from) spans.push({ kind: "running", from, to: wait.from });
    spans.push({ kind: "waiting", from: wait.from, to: wait.to ?? last });
    if (wait.to === undefined) return spans;
    from = wait.to;
  }
  return [...spans, { kind: "running", from, to: last }];
}

export interface Scale {
  /** From 0 to 1, for any moment at which a span starts or ends. */
  position(at: number): number;
  /** How long nothing ran while a call waited for a person. */
  waitedMs: number;
  shortened: boolean;
}

export function scaleOf({ calls, startedAt }: Execution, end: number): Scale {
  const changes = new Map([startedAt, end].map((at) => [at, { running: 0, waiting: 0 }]));
  const change = (at: number, kind: Span["kind"], by: number): void => {
    const counts = changes.get(at) ?? { running: 0, waiting: 0 };
    counts[kind] += by;
    changes.set(at, counts);
  };
  for (const call of calls) {
    for (const { kind, from, to } of spansOf(call, end)) {
      change(from, kind, 1);
      change(to, kind, -1);
    }
  }

  const moments = [...changes].sort(([a], [b]) => a - b);
  const elapsed = new Map<number, { workedMs: number; waitedMs: number }>();
  let [running, waiting, workedMs, waitedMs] = [0, 0, 0, 0];
  for (const [index, [at, counts]] of moments.entries()) {
    const gapMs = at - (moments[index - 1]?.[0] ?? at);
    if (waiting > 0 && running === 0) waitedMs += gapMs;
    else workedMs += gapMs;
    elapsed.set(at, { workedMs, waitedMs });
    running += counts.running;
    waiting += counts.waiting;
  }

  const roomMs = (Math.max(workedMs, 1) * WAITING_SHARE) / (1 - WAITING_SHARE);
  const squeeze = Math.min(1, roomMs / waitedMs);
  const total = workedMs + waitedMs * squeeze || 1;
  return {
    waitedMs,
    shortened: squeeze < 1,
    position(at) {
      const before = elapsed.get(at) ?? { workedMs, waitedMs };
      return (before.workedMs + before.waitedMs * squeeze) / total;
    },
  };
}
