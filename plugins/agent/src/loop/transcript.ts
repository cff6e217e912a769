// A run's conversation: entries that are stored one by one and never rewritten.
import { randomUUID } from "node:crypto";
import { type PluginContext, PosternError } from "@postern/kernel";
import type { ErrorInfo, Json } from "@postern/protocol";
import type { Reply } from "../model/types.ts";
import type { Settings } from "../options.ts";
import type { FailureReason, Role } from "../types.ts";

/** One call that the model asked for. `name` is the tool's own, whatever the API was told. */
export type Action = { id: string; name: string; reason?: string | undefined } & (
  | { type: "tool" | "script"; input: unknown }
  | { type: "invalid"; error: ErrorInfo }
);

export interface Outcome {
  /** A `denied` or `skipped` call is not the model's failure. */
  status: "ok" | "failed" | "denied" | "skipped";
  /** What the model is told. */
  value: Json;
  cut?: true;
  /** The execution, if it yielded and can be waited on. */
  yielded?: string;
}

export interface Stop {
  reason: "answered" | FailureReason;
  message?: string;
}

/** What a reply asks of the loop. */
export type Next =
  | { type: "act"; actions: Action[] }
  | { type: "answer" }
  /** The thinker has the next turn. */
  | { type: "think" }
  | { type: "repair"; feedback: string }
  | ({ type: "stop" } & Stop);

export interface Turn {
  role: Role;
  reply: Reply;
  next: Next;
  /** History was shortened for it. */
  trimmed: boolean;
}

export interface Step extends Turn {
  outcomes?: Outcome[];
  /** Why the reply was sent back. */
  feedback?: string;
}

export type Entry =
  | { type: "prompt"; prompt: string; settings: Settings }
  | { type: "turn"; turn: Turn }
  | { type: "outcomes"; outcomes: Outcome[] }
  | { type: "feedback"; feedback: string }
  | { type: "stop"; stop: Stop };

type Storage = PluginContext["storage"];

const keyOf = (runId: string, position: number): string => `run/${runId}/${`${position}`.padStart(8, "0")}`;

/** The holder of the run appends. One that has lost the run unawares finds the position taken, and gets `conflict`. */
export class Transcript {
  readonly runId: string;
  readonly prompt: string;
  readonly settings: Settings;
  readonly steps: Step[] = [];
  stop: Stop | undefined;
  readonly #storage: Storage;
  #length = 1;

  static async create(storage: Storage, runId: string, prompt: string, settings: Settings): Promise<void> {
    await storage.add(keyOf(runId, 0), { type: "prompt", prompt, settings } satisfies Entry, { runId });
  }

  /** Undefined for a run that is not the agent's, or was pruned. */
  static async load(storage: Storage, runId: string): Promise<Transcript | undefined> {
    const [first, ...rest] = (await storage.list(`run/${runId}/`)).map(({ value }) => value as Entry);
    if (first?.type !== "prompt") return undefined;
    const transcript = new Transcript(storage, runId, first);
    for (const entry of rest) transcript.#apply(entry);
    return transcript;
  }

  private constructor(storage: Storage, runId: string, { prompt, settings }: { prompt: string; settings: Settings }) {
    this.#storage = storage;
    this.runId = runId;
    this.prompt = prompt;
    this.settings = settings;
  }

  /** The last turn's calls, until their outcomes are stored. */
  get openActions(): Action[] | undefined {
    const step = this.steps.at(-1);
    return step?.next.type === "act" && step.outcomes === undefined ? step.next.actions : undefined;
  }

  /** The last thing that the model said to the user, if it ended the run. */
  get response(): string {
    const step = this.steps.at(-1);
    const isFinal = step?.next.type === "answer" || step?.next.type === "stop";
    return isFinal && step.feedback === undefined ? step.reply.text : "";
  }

  get yielded(): Set<string> {
    return new Set(this.steps.flatMap(({ outcomes = [] }) => outcomes.flatMap(({ yielded }) => yielded ?? [])));
  }

  /** Why each turn that went wrong did. */
  get failures(): string[] {
    return this.steps.flatMap(({ feedback, outcomes }) => {
      const failed = outcomes?.find(({ status }) => status === "failed");
      return feedback ?? (failed === undefined ? [] : errorOf(failed));
    });
  }

  async append(entry: Entry): Promise<void> {
    const { runId } = this;
    const mark = randomUUID();
    const standing = await this.#storage.add(keyOf(runId, this.#length), { ...entry, mark }, { runId });
    if ((standing as { mark?: string }).mark !== mark) {
      throw new PosternError("conflict", `Another kernel has carried run ${runId} on.`);
    }
    this.#apply(entry);
  }

  #apply(entry: Entry): void {
    const last = this.steps.at(-1) as Step;
    this.#length++;
    if (entry.type === "turn") this.steps.push({ ...entry.turn });
    else if (entry.type === "outcomes") last.outcomes = entry.outcomes;
    else if (entry.type === "feedback") last.feedback = entry.feedback;
    else if (entry.type === "stop") this.stop = entry.stop;
  }
}

/** Only the code, since this goes into events and a tool's message may hold a secret of its input. */
export function errorOf({ value }: Outcome): string {
  return `a call ended in ${(value as { error?: ErrorInfo }).error?.code ?? "an error"}`;
}
