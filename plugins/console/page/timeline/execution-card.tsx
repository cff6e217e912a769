import type { ErrorInfo } from "@postern/kernel";
import { escapeLine, escapeText } from "@postern/protocol";
import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { inboxByRun } from "../link/inbox.ts";
import { features } from "../link/overview.ts";
import { useReply } from "../link/requests.ts";
import { Json, Script } from "../parts/code.tsx";
import { counted, duration } from "../parts/format.tsx";
import { Fold, Latest, Notice } from "../parts/layout.tsx";
import { Write } from "../parts/write.tsx";
import { href } from "../route.ts";
import type { Execution } from "./model.ts";
import { Waterfall } from "./waterfall.tsx";

interface Props {
  execution: Execution;
  showTools: boolean;
  /** Whether its result is the point of the run, and not only a step for a model. */
  showResult: boolean;
}

export function ExecutionCard({ execution, showTools, showResult }: Props): VNode {
  execution.version.value;
  const { id, kind, calls, startedAt, endedAt, error } = execution;
  const [chosen, setChosen] = useState<boolean>();
  useEffect(() => setChosen(undefined), [showTools]);
  const open = chosen ?? showTools;
  const card = useRef<HTMLElement>(null);
  const seen = useSeen(card);
  const wanted = seen && (open || showResult || error !== undefined);
  const { value: { code, result } = {}, error: loadError } = useReply(
    "execution",
    wanted ? { executionId: id } : undefined,
    endedAt,
  );
  const waits = inboxByRun.value.get(execution.runId)?.some(({ executionId }) => executionId === id);
  const state = error ? "failed" : endedAt !== undefined ? "completed" : waits ? "waiting" : "running";
  const showsOutcome = (open || showResult) && result !== undefined;
  return (
    <article ref={card} class="card execution" aria-label="Execution">
      <header>
        <strong>{kind === "script" ? "Script" : "Call"}</strong>
        <span class={`tag ${state}`}>{state}</span>
        {endedAt !== undefined && <small>{duration(endedAt - startedAt)}</small>}
        <button type="button" class="quiet" aria-expanded={open} onClick={() => setChosen(!open)}>
          {open ? "Hide" : "Show"} {counted(calls.length, "call")}
        </button>
      </header>
      {open && calls.length > 0 && <Waterfall execution={execution} />}
      <div class="stack">
        {loadError && <Notice tone="error">{loadError}</Notice>}
        {open && code !== undefined && (
          <Fold summary="Source">
            <Script code={code} />
          </Fold>
        )}
        {showsOutcome && result.output.length > 0 && (
          <Fold summary={`Printed ${counted(result.output.length, "item")}`}>
            <pre class="code printed">
              {escapeText(
                result.output.map((item) => (item.type === "text" ? item.text : JSON.stringify(item.value))).join("\n"),
              )}
            </pre>
          </Fold>
        )}
        {showsOutcome && result.status === "completed" && (
          <section class="result">
            <h3>Result {result.truncated && <span>cut to fit</span>}</h3>
            <Json value={result.value} label="Result" />
          </section>
        )}
        {error && (
          <ErrorFold error={error}>
            {code !== undefined && <Script code={code} line={error.line} mark="failed" />}
            {result?.status === "failed" && result.effects.length > 0 && (
              <section>
                <h3>Writes that were sent</h3>
                <div class="code plan">
                  <Latest items={result.effects}>
                    {({ callId, tool, input, status }) => (
                      <div key={callId} class="write">
                        <span class={`tag ${status}`}>{status}</span>
                        <Write tool={tool} input={input} />
                      </div>
                    )}
                  </Latest>
                </div>
              </section>
            )}
          </ErrorFold>
        )}
        {error && kind === "script" && features.value?.repair && (
          <a class="button" href={href("script", id)}>
            Edit and repair
          </a>
        )}
      </div>
    </article>
  );
}

export function ErrorFold({
  error: { code, message },
  children,
}: {
  error: Pick<ErrorInfo, "message"> & { code?: string };
  children?: (VNode | false)[];
}): VNode {
  return (
    <Fold class="error" summary={`Error${code === undefined ? "" : `: ${escapeLine(code)}`}`}>
      <p class="text">{escapeText(message)}</p>
      {children}
    </Fold>
  );
}

/** True once the element has been on screen. */
function useSeen(element: RefObject<Element | null>): boolean {
  const [seen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => {
      if (changes.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return seen;
}
