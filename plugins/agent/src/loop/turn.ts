// One model turn: from the transcript to a stored reply.
import type { Question } from "../model/types.ts";
import type { DeltaBody, Role } from "../types.ts";
import { moveTo, type RunContext, runOf } from "./context.ts";
import { BYTES_PER_TOKEN, bytesOf, type Exchange, exchangeOf, fitHistory, STRATEGIES } from "./history.ts";
import type { Plan } from "./strategy.ts";
import { toolboxFor } from "./toolbox.ts";
import type { Next, Turn } from "./transcript.ts";

const DEFAULT_INSTRUCTIONS = "Use the tools to do what the user asks, and invent no data.";
const REFUSED: Next = { type: "stop", reason: "refusal", message: "The model refused." };

export class Turns {
  readonly #context: RunContext;
  /** It shrinks when the server says that a request was too long. */
  #maxBytes: number;
  #past: Promise<Exchange[]> | undefined;

  constructor(context: RunContext) {
    this.#context = context;
    this.#maxBytes = context.transcript.settings.contextTokens * BYTES_PER_TOKEN;
  }

  async take(role: Role): Promise<void> {
    const context = this.#context;
    const { kernel, identity, transcript, signal } = context;
    const { settings } = transcript;
    const strategy = STRATEGIES[settings.strategy];
    const step = transcript.steps.length + 1;
    await moveTo(context, "asking");
    // A turn that a crash cut short has been counted.
    if ((await runOf(context)).stepIndex < step) await kernel.runs.step(identity.runId);

    const toolbox = await toolboxFor(kernel, settings.mode, identity);
    const instructions = [settings.instructions ?? DEFAULT_INSTRUCTIONS, settings.extraInstructions];
    const frame = strategy.frame(role, instructions.filter(Boolean).join("\n\n"), toolbox);
    const frameBytes = Buffer.byteLength(JSON.stringify(frame));
    this.#past ??= this.#loadPast();
    const past = await this.#past;
    let history = fitHistory(transcript, past, this.#maxBytes - frameBytes);
    const question = (): Question => ({ model: settings.models[role], ...frame, messages: history.messages });
    const onDelta = (delta: DeltaBody): void => context.onDelta({ ...identity, step, ...delta });

    const reply = await context.model.ask({
      question: question(),
      shorten: () => {
        const bytes = bytesOf(history.messages);
        this.#maxBytes = frameBytes + Math.floor(bytes / 2);
        history = fitHistory(transcript, past, this.#maxBytes - frameBytes);
        return bytesOf(history.messages) < bytes ? question() : undefined;
      },
      signal,
      onDelta: (delta) => (delta.type !== "text" || strategy.speaks(role)) && onDelta(delta),
      onRequest: (body, attempt) =>
        context.onRequest({ ...identity, step, attempt, role, api: context.model.endpoint.api, body }),
      onRetry: (retry) => kernel.events.emit(identity.runId, "model_retry", { step, ...retry }),
    });
    const { plan, ...next }: Next & { plan?: Plan } =
      reply.ending === "refusal" ? REFUSED : strategy.read(role, reply, toolbox);
    const turn = { role, reply, next, trimmed: history.trimmed };
    await transcript.append({ type: "turn", turn });

    if (plan !== undefined && next.type === "act") {
      for (const [index, action] of next.actions.entries()) {
        const text = JSON.stringify("input" in action ? (action.input ?? null) : {});
        onDelta({ type: "tool_call", index, name: action.name, text });
      }
    }
    await this.#announce(step, turn, plan, strategy.speaks(role));
  }

  /** Arguments stay out of these events: the call's own have them, redacted by the tool's schema. */
  async #announce(
    step: number,
    { role, reply, next, trimmed }: Turn,
    plan: Plan | undefined,
    speaks: boolean,
  ): Promise<void> {
    const { kernel, identity, transcript } = this.#context;
    const emit = (type: string, payload: object): Promise<void> =>
      kernel.events.emit(identity.runId, type, { step, ...payload });
    const { text, usage } = reply;
    const actions = next.type === "act" ? next.actions.map(({ name, reason }) => ({ tool: name, reason })) : [];
    await Promise.all([
      emit("model_turn", { role, model: transcript.settings.models[role], usage, trimmed }),
      speaks && text.trim() !== "" && emit("chat_assistant", { text, usage }),
      plan?.intent && emit("intent_trace", { intent: plan.intent }),
      plan && emit("action_directive", { ...plan, actions }),
      actions.length > 0 && emit("action_batch", { actions }),
    ]);
  }

  /** It reads somewhat more than fits, since an exchange that is too large can still be sent in brief. */
  async #loadPast(): Promise<Exchange[]> {
    const exchanges: Exchange[] = [];
    let bytes = 0;
    for await (const { transcript, own } of this.#context.past()) {
      const exchange = exchangeOf(transcript, own ? this.#context.transcript.settings.strategy : undefined);
      exchanges.push(exchange);
      bytes += exchange.whole.bytes;
      if (bytes > this.#maxBytes * 4) break;
    }
    return exchanges;
  }
}
