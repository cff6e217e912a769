import type { RunState } from "@postern/kernel";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { reconnections } from "../link/feed.ts";
import { changedRuns, status } from "../link/overview.ts";
import { Empty, Split } from "../parts/layout.tsx";
import { useListKeys } from "../parts/list-keys.ts";
import { Rows } from "../parts/rows.tsx";
import { RunList } from "./run-list.ts";
import { RunRow } from "./run-row.tsx";
import { RunView } from "./run-view.tsx";

const FILTERS: [string, RunState | undefined][] = [
  ["All", undefined],
  ["Running", "running"],
  ["Blocked", "blocked"],
  ["Done", "done"],
  ["Failed", "failed"],
];

export function RunsView({ id }: { id: string | undefined }): VNode {
  const [state, setState] = useState<RunState>();
  const source = useMemo(() => new RunList(state), [state, reconnections.value]);
  const isLive = status.value === "live";
  useEffect(() => {
    // A page that was loaded before the feed began could miss a change.
    if (!isLive) return;
    const stop = changedRuns.subscribe((changed) => source.change(changed));
    void source.loadMore();
    return stop;
  }, [source, isLive]);
  const runs = source.runs.value;
  const index = useListKeys("runs", runs, id);

  const list = (
    <>
      <header class="list-head">
        <fieldset class="segments" aria-label="State">
          {FILTERS.map(([label, value]) => (
            <button key={label} type="button" aria-pressed={value === state} onClick={() => setState(value)}>
              {label}
            </button>
          ))}
        </fieldset>
      </header>
      {runs?.length === 0 && <p class="none">{state === undefined ? "No runs yet." : `No run is ${state}.`}</p>}
      {runs && (
        <Rows
          label="Runs"
          items={runs}
          rowRem={4.25}
          keyOf={(run) => run.id}
          current={index}
          onNearEnd={() => source.loadMore()}
        >
          {(run, place) => <RunRow run={run} {...place} />}
        </Rows>
      )}
    </>
  );
  return (
    <Split list={list} open={id !== undefined}>
      {id === undefined ? (
        <Empty icon="runs" title="Choose a run">
          Its chat, its scripts and their calls appear here as they happen.
        </Empty>
      ) : (
        <RunView key={id} id={id} />
      )}
    </Split>
  );
}
