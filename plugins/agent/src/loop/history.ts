// From transcripts to the messages of one request. Whole steps are kept or dropped, so no call loses its output.
import type { Message } from "../model/types.ts";
import type { StrategyName } from "../types.ts";
import { directive } from "./directive.ts";
import { shorten } from "./shorten.ts";
import { type Strategy, toolCalling } from "./strategy.ts";
import type { Step, Transcript } from "./transcript.ts";

export const STRATEGIES: Record<StrategyName, Strategy> = { tools: toolCalling, directive };

/** Low for prose, and about right for JSON and for scripts other than Latin. */
export const BYTES_PER_TOKEN = 3;
/** What is left of an old result once room is short. */
const STUB_BYTES = 200;

export type Conversation = Pick<Transcript, "prompt" | "settings" | "steps" | "response">;

interface Measured {
  messages: Message[];
  bytes: number;
}

/** An earlier run of the session, whole and as only its prompt and response. */
export interface Exchange {
  whole: Measured;
  brief: Measured;
}

export function bytesOf(messages: readonly Message[]): number {
  let bytes = 0;
  for (const message of messages) {
    const { native, ...neutral } = message as Message & { native?: unknown };
    bytes += Math.max(...[neutral, native ?? null].map((form) => Buffer.byteLength(JSON.stringify(form))));
  }
  return bytes;
}

function measured(messages: Message[]): Measured {
  return { messages, bytes: bytesOf(messages) };
}

function messagesOf({ settings }: Conversation, step: Step, maxResultBytes?: number): Message[] {
  const outcomes = (step.outcomes ?? []).map((outcome) =>
    maxResultBytes === undefined ? outcome : { ...outcome, value: shorten(outcome.value, maxResultBytes) },
  );
  const messages = STRATEGIES[settings.strategy].messages(step, outcomes);
  return step.feedback === undefined ? messages : [...messages, { role: "user", text: step.feedback }];
}

/**
 * Calls are shown only if they are of that strategy: a model may have no tool calling, and would copy the wrong form.
 * Without one, as for another principal's run, none are.
 */
export function exchangeOf(past: Conversation, strategy: StrategyName | undefined): Exchange {
  const prompt: Message = { role: "user", text: past.prompt };
  // Some servers demand that the user and the assistant take turns.
  const last: Message = { role: "assistant", text: past.response || "(Stopped before an answer.)", calls: [] };
  const brief = measured([prompt, last]);
  if (past.settings.strategy !== strategy) return { whole: brief, brief };
  const steps = past.steps.filter(({ next, outcomes }) => next.type !== "act" || outcomes !== undefined);
  const whole = [prompt, ...steps.flatMap((step) => messagesOf(past, step))];
  return { whole: measured(whole.at(-1)?.role === "assistant" ? whole : [...whole, last]), brief };
}

/** A step changes no more once another follows it, so it is measured once and not again for every turn. */
const oldSizes = new WeakMap<Step, { whole?: number; stub?: number }>();

function oldBytes(current: Conversation, step: Step, form: "whole" | "stub"): number {
  const sizes = oldSizes.getOrInsert(step, {});
  sizes[form] ??= bytesOf(messagesOf(current, step, form === "stub" ? STUB_BYTES : undefined));
  return sizes[form];
}

/**
 * The run's own steps come first. If they are too large, old results are cut, then old steps dropped, then the latest
 * results cut. Earlier exchanges, given newest first, fill what is left. The prompt and the last step always stay.
 */
export function fitHistory(
  current: Conversation,
  past: readonly Exchange[],
  maxBytes: number,
): { messages: Message[]; trimmed: boolean } {
  const old = current.steps.slice(0, -1);
  const last = current.steps.at(-1);
  let latest = measured(last === undefined ? [] : messagesOf(current, last));
  let room = maxBytes - Buffer.byteLength(current.prompt) - latest.bytes;
  for (const step of old) room -= oldBytes(current, step, "whole");
  let trimmed = room < 0;

  let [cut, dropped] = [0, 0];
  for (const step of old) {
    if (room >= 0) break;
    room += oldBytes(current, step, "whole") - oldBytes(current, step, "stub");
    cut++;
  }
  while (room < 0 && dropped < old.length) room += oldBytes(current, old[dropped++] as Step, "stub");
  for (let share = maxBytes; room < 0 && last !== undefined && share > STUB_BYTES;) {
    share = Math.max(Math.floor(share * 0.7), STUB_BYTES);
    const shorter = measured(messagesOf(current, last, share));
    room += latest.bytes - shorter.bytes;
    latest = shorter;
  }
  const own = [
    ...old.slice(dropped, cut).flatMap((step) => messagesOf(current, step, STUB_BYTES)),
    ...old.slice(cut).flatMap((step) => messagesOf(current, step)),
    ...latest.messages,
  ];
  const note = dropped > 0 ? `\n\n[Your first ${dropped} steps were done, and are left out for room.]` : "";

  const earlier: Message[][] = [];
  for (const { whole, brief } of past) {
    const form = [whole, brief].find(({ bytes }) => bytes <= room);
    trimmed ||= form !== whole;
    if (form === undefined) break;
    room -= form.bytes;
    earlier.push(form.messages);
  }
  const prompt: Message = { role: "user", text: current.prompt + note };
  return { messages: [...earlier.reverse().flat(), prompt, ...own], trimmed };
}
