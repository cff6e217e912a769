import type { Task } from "../suite.ts";
import { answerProblems, findAnswer } from "./answer.ts";
import { differences, summarize } from "./differences.ts";

export interface Attempt<State> {
  finalText: string;
  before: State;
  after: State;
  /** Why the run did not complete. It stands in for the check of the answer; the state is checked all the same. */
  failure?: string | undefined;
}

/** Why the attempt is wrong, or undefined if both its answer and the service's state are right. */
export async function judge<State>(task: Task<State>, attempt: Attempt<State>): Promise<string | undefined> {
  const { finalText, before, after, failure } = attempt;
  const problems: (string | undefined)[] = [];
  const answer = findAnswer(finalText, Object.keys(task.expected ?? {}));
  if (failure !== undefined) problems.push(failure);
  else if (answer) problems.push(summarize(answerProblems(answer, task)));
  else if (task.expected) problems.push("the final text holds no JSON object");

  const wanted = structuredClone(before);
  await task.change?.(wanted);
  problems.push(summarize(differences(after, wanted, "state")));
  if (failure === undefined) problems.push(await task.check?.({ answer, finalText, before, after }));
  return problems.filter(Boolean).join("; ") || undefined;
}
