import { escapeText } from "@postern/protocol";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { features } from "../link/overview.ts";
import { request, useReply } from "../link/requests.ts";
import { useAction } from "../parts/action.ts";
import { Script } from "../parts/code.tsx";
import { Fold, Notice } from "../parts/layout.tsx";
import { go } from "../route.ts";

/** `id` is a failed execution to repair. */
export function ScriptView({ id }: { id: string | undefined }): VNode {
  const { value: failed, error } = useReply("execution", id === undefined ? undefined : { executionId: id });
  const draftKey = `postern.script.${id ?? ""}`;
  const [draft, setDraft] = useState(() => sessionStorage.getItem(draftKey));
  const [busy, act] = useAction();
  const code = draft ?? failed?.code ?? "";
  const failure = failed?.result?.status === "failed" ? failed.result : undefined;
  const disabled = busy || code.trim() === "";
  const run = (options: { preview?: true } = {}): void =>
    act(async () => go("runs", await request("exec", { code, repairs: id, ...options })));
  return (
    <div class="scroller">
      <div class="stack sheet">
        <header class="head">
          <h2>{id === undefined ? "Run a script" : "Repair a script"}</h2>
          <p class="facts">
            {id === undefined
              ? "It runs in the sandbox, under the same policy as a model's."
              : "A write that it has made already is not made again."}
          </p>
        </header>
        {error && <Notice tone="error">{error}</Notice>}
        {failure && (
          <Notice tone="error">
            {failure.error.line !== undefined && <b>Line {failure.error.line}: </b>}
            {escapeText(failure.error.message)}
          </Notice>
        )}
        <div class="code editor">
          <pre aria-hidden="true">{code.split("\n").map((_, index) => `${index + 1}\n`)}</pre>
          <textarea
            aria-label="Script"
            placeholder={'return await tools.search("orders");'}
            spellcheck={false}
            autocapitalize="off"
            wrap="off"
            rows={Math.max(8, code.split("\n").length + 1)}
            data-main-field
            value={code}
            onInput={({ currentTarget: { value } }) => {
              setDraft(value);
              sessionStorage.setItem(draftKey, value);
            }}
            onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && !disabled && run()}
          />
        </div>
        <div class="buttons">
          <button
            type="button"
            class="primary"
            disabled={disabled}
            aria-keyshortcuts="Control+Enter"
            onClick={() => run()}
          >
            {id === undefined ? "Run" : "Repair"}
          </button>
          {features.value?.preview && (
            <button type="button" disabled={disabled} onClick={() => run({ preview: true })}>
              Preview its writes
            </button>
          )}
        </div>
        <Fold summary="What a script can call">
          <Declarations />
        </Fold>
      </div>
    </div>
  );
}

function Declarations(): VNode {
  const { value, error } = useReply("declarations", {});
  return error ? <Notice tone="error">{error}</Notice> : <Script code={value ?? ""} />;
}
