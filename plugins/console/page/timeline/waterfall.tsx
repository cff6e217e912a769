import { DECIDED, escapeLine, escapeText, toJson } from "@postern/protocol";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Json } from "../parts/code.tsx";
import { duration, now } from "../parts/format.tsx";
import { Notice } from "../parts/layout.tsx";
import { Rows } from "../parts/rows.tsx";
import type { Call, Execution } from "./model.ts";
import { scaleOf, spansOf } from "./scale.ts";

const MAX_HINT_CHARS = 80;

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function stateOf(
  { result, waits }: Call,
  execution: Execution,
): "ok" | "failed" | "denied" | "dropped" | "waiting" | "running" {
  if (result !== undefined) return result.ok ? "ok" : result.error?.code === "denied" ? "denied" : "failed";
  if (execution.endedAt !== undefined) return "dropped";
  return waits.some(({ to }) => to === undefined) ? "waiting" : "running";
}

export function Waterfall({ execution }: { execution: Execution }): VNode {
  const [openId, setOpenId] = useState<string>();
  const { calls, startedAt, endedAt } = execution;
  const version = execution.version.value;
  const tick = endedAt ?? now.value;
  const end = useMemo(() => endedAt ?? Math.max(Date.now(), calls.at(-1)?.startedAt ?? 0), [tick, version]);
  const { position, waitedMs, shortened } = useMemo(() => scaleOf(execution, end), [end, version]);
  const open = openId === undefined ? undefined : calls.find(({ id }) => id === openId);
  return (
    <div class="waterfall">
      <div class="axis">
        <span class="legend">
          {waitedMs > 0 && `${duration(waitedMs)} waiting for a person${shortened ? ", drawn shorter" : ""}`}
        </span>
        <span class="ends">
          <span>0</span>
          <span>{duration(end - startedAt)}</span>
        </span>
      </div>
      <Rows label="Calls" items={calls} rowRem={1.75} keyOf={({ id }) => id}>
        {(call, { tabIndex }) => {
          const state = stateOf(call, execution);
          const spans = spansOf(call, end);
          const ranMs = spans.reduce((sum, { kind, from, to }) => sum + (kind === "running" ? to - from : 0), 0);
          const hint = toJson(call.input).slice(0, MAX_HINT_CHARS);
          return (
            <button
              type="button"
              class={`call ${state}`}
              aria-expanded={call === open}
              tabIndex={tabIndex}
              onClick={() => setOpenId(call === open ? undefined : call.id)}
            >
              <code>
                {escapeLine(call.tool)} <span>{hint === "{}" ? "" : escapeLine(hint)}</span>
              </code>
              <span class="track">
                {spans.map(({ kind, from, to }, index) => (
                  <i
                    key={index}
                    class={kind}
                    style={{ left: percent(position(from)), width: percent(position(to) - position(from)) }}
                  />
                ))}
              </span>
              <small>{state === "ok" ? duration(ranMs) : state}</small>
            </button>
          );
        }}
      </Rows>
      {open && <CallDetails key={open.id} call={open} />}
    </div>
  );
}

function CallDetails({ call: { tool, input, result } }: { call: Call }): VNode {
  const { decision, decidedBy } = (result?.metadata ?? {}) as { decision?: keyof typeof DECIDED; decidedBy?: string };
  return (
    <div class="stack call-details">
      <p class="facts">
        <code>{escapeLine(tool)}</code>
        {decision && <span>{escapeLine(`${DECIDED[decision]}${decidedBy ? ` by ${decidedBy}` : ""}`)}</span>}
        <span>long values are cut, and secrets left out</span>
      </p>
      <div class="pair">
        <section>
          <h3>Input</h3>
          <Json value={input} label="Input" />
        </section>
        {result && (
          <section>
            <h3>{result.ok ? "Output" : "Error"}</h3>
            {result.error ? (
              <Notice tone="error">{escapeText(result.error.message)}</Notice>
            ) : (
              <Json value={result.output} label="Output" />
            )}
          </section>
        )}
      </div>
    </div>
  );
}
