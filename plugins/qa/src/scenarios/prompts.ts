// What the scenarios say, in words that a live model follows too, and the scripted model that follows them.
import { randomBytes } from "node:crypto";
import type { StandInRequest } from "@postern/agent/testing";

const RECALL = "List every code word that you have been told in this conversation.";

/** A text that occurs nowhere else. */
export function marker(kind: "QA" | "WORD" = "QA"): string {
  return `${kind}${randomBytes(5).toString("hex").toUpperCase()}`;
}

export function echo(expected: string): string {
  return `Reply with exactly: ${expected}`;
}

export function tell(word: string): string {
  return `The code word is ${word}.`;
}

export function recall(expected: string): string {
  return `${RECALL} Then end your reply with: ${expected}`;
}

/** It knows only what the request holds, so what it recalls is the history that the gateway sent. */
export function scriptedReply({ messages, instructions }: StandInRequest): string {
  const prompt = messages.findLast(({ role }) => role === "user")?.text ?? "";
  const expected = [...prompt.matchAll(/(?:Reply with exactly|end your reply with): (.+)/g)].at(-1)?.[1];
  // A reaction quotes the prompt that it is to.
  if (expected === undefined || prompt.includes("[Reacted with ")) return "The scripted model has no answer to that.";
  if (!prompt.includes(RECALL)) return expected;
  const known = [instructions, ...messages.map(({ text }) => text)].join("\n");
  return [...new Set(known.match(/WORD[0-9A-F]{10}/g)), expected].join(" ");
}
