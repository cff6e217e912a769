import type { Approval } from "@postern/kernel";
import { escapeLine, escapeText, toJson } from "@postern/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Json } from "../parts/code.tsx";
import { counted } from "../parts/format.tsx";
import { Fold, Notice } from "../parts/layout.tsx";
import { Write } from "../parts/write.tsx";

const PAGE = 200;

interface Props {
  approval: Approval;
  /** Lines of the plan, from 0. */
  struck: ReadonlySet<number>;
  onChange(struck: ReadonlySet<number>): void;
}

export function Plan({ approval: { plan = [], incomplete, staleReads = [] }, struck, onChange }: Props): VNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {incomplete && (
        <Notice>
          <b>The plan is incomplete.</b> {escapeText(incomplete.reason)} A write that is not listed is treated as usual.
        </Notice>
      )}
      {staleReads.length > 0 && (
        <Fold class="warning" summary={`${counted(staleReads.length, "read")} after a planned write may be stale`}>
          <Json value={staleReads} label="Possibly stale reads" />
        </Fold>
      )}
      <section>
        <h3>
          Planned writes <span>untick one to strike it out</span>
        </h3>
        <div class="code">
          <ol class="plan" aria-label="Planned writes">
            {plan.slice(0, shown).map((write, line) => (
              <li key={line} class={struck.has(line) ? "write struck" : "write"}>
                <input
                  type="checkbox"
                  aria-label={`Allow write ${line + 1}`}
                  checked={!struck.has(line)}
                  onChange={() => onChange(struck.symmetricDifference(new Set([line])))}
                />
                <div>
                  <Write tool={write.tool} input={write.input} />
                  {write.dependsOn !== undefined && (
                    <p class="comment">depends on {escapeLine(toJson(write.dependsOn))}</p>
                  )}
                  {write.reason !== undefined && <p class="why">{escapeLine(write.reason)}</p>}
                </div>
              </li>
            ))}
          </ol>
          {plan.length > shown && (
            <button type="button" class="more" onClick={() => setShown(2 * shown)}>
              Show more of the other {counted(plan.length - shown, "write")}
            </button>
          )}
        </div>
      </section>
    </>
  );
}
