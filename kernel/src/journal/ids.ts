// An execution's id starts with its run's, and a call's with its execution's, so either leads to its log.
import { hash, randomUUID } from "node:crypto";
import { stringify } from "safe-stable-stringify";

/** 32 hex digits, nearly all of them random. */
export function newSeed(): string {
  return randomUUID().replaceAll("-", "");
}

/** Time comes first, so that new ids land together in an index. */
export function newId(): string {
  const random = randomUUID();
  return `${Date.now().toString(36)}${random.slice(0, 4)}${random.slice(24)}`;
}

export function digest(text: string): string {
  return hash("sha256", text).slice(0, 32);
}

export function actionDigest(tool: string, input: unknown): string {
  return digest(stringify([tool, input]) as string);
}

/** The run of an execution, or the execution of a call. */
export function parentOf(id: string): string {
  return id.slice(0, Math.max(id.lastIndexOf("."), 0));
}

export function callIndexOf(callId: string): number {
  const suffix = callId.slice(callId.lastIndexOf(".") + 1);
  return /^[1-9]\d*$/.test(suffix) ? Number(suffix) - 1 : -1;
}
