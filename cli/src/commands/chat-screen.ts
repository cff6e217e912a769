import type { AgentResult, Delta } from "@postern/agent";
import { escapeLine, escapeText } from "@postern/protocol";
import { note, readerGone } from "../terminal/print.ts";

const MAX_PREVIEW_LENGTH = 200;

/** Shows one run as it streams: what the model says on standard output, and all else on standard error. */
export class ChatScreen {
  /** What the last text belonged to, and whether it left its line open. */
  #block: { key: string; stream: NodeJS.WriteStream; open: boolean } | undefined;
  #spokenStep = 0;

  show(delta: Delta): void {
    switch (delta.type) {
      case "text":
        this.#spokenStep = delta.step;
        this.#write(process.stdout, `text ${delta.step}`, "", delta.text);
        break;
      case "reasoning":
        this.#write(process.stderr, `reasoning ${delta.step}`, "(thinking) ", delta.text);
        break;
      case "tool_call":
        this.#write(process.stderr, `call ${delta.step} ${delta.index}`, `→ ${escapeLine(delta.name)} `, delta.text);
        break;
      case "tool_result": {
        const preview = delta.text.slice(0, MAX_PREVIEW_LENGTH).toWellFormed();
        const more = delta.text.length > MAX_PREVIEW_LENGTH ? "…" : "";
        this.endLine();
        note(escapeLine(`${delta.ok ? "←" : "✗"} ${delta.name} ${preview}${more}`));
        break;
      }
      case "reset":
        this.endLine();
        note("(The reply broke off, and starts again.)");
    }
  }

  /** For a response that did not stream here, because another process carried the run on. */
  showResponse({ response, modelTurns }: AgentResult): void {
    if (response !== "" && this.#spokenStep !== modelTurns) this.#write(process.stdout, "response", "", response);
  }

  endLine(): void {
    if (this.#block?.open) put(this.#block.stream, "\n");
    this.#block = undefined;
  }

  #write(stream: NodeJS.WriteStream, key: string, label: string, text: string): void {
    const begins = this.#block?.key !== key;
    if (begins) this.endLine();
    put(stream, (begins ? label : "") + escapeText(text));
    this.#block = { key, stream, open: !text.endsWith("\n") };
  }
}

function put(stream: NodeJS.WriteStream, text: string): void {
  if (stream !== process.stdout || !readerGone.aborted) stream.write(text);
}
