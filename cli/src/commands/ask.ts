import type { Approval, Decision, Kernel } from "@postern/kernel";
import { escapeLine } from "@postern/protocol";
import { osUser } from "../os-user.ts";
import { describeApproval, describeDecision } from "../terminal/approval.ts";
import { note } from "../terminal/print.ts";
import type { Prompt } from "../terminal/prompt.ts";

type Choice = Decision | "all" | "later";

const ANSWERS: [Choice, ...string[]][] = [
  ["allow_once", "o", "once", "y", "yes"],
  ["allow_forever", "f", "forever"],
  ["deny", "d", "deny", "n", "no"],
  ["all", "a", "all"],
  ["later", "l", "later"],
];

/** Shows every approval first, so that "all" covers nothing unseen. False if the person left any open. */
export async function askForEach(
  api: Pick<Kernel["approvals"], "pending" | "decideMany">,
  approvals: readonly Approval[],
  prompt: Prompt,
): Promise<boolean> {
  const number = (approval: Approval) => `[${approvals.indexOf(approval) + 1}/${approvals.length}]`;
  for (const approval of approvals) note(`\n${describeApproval(approval, `${number(approval)} Approval`)}`);
  note();

  let open = approvals;
  for (let next = open[0]; next; next = open[0]) {
    const all = open.length > 1 ? `, [a]ll ${open.length} of these` : "";
    const choices = `[o]nce, [f]orever, [d]eny${all}, [l]ater: `;
    const choice = await choose(prompt, `${number(next)} Allow ${escapeLine(next.tool)}? ${choices}`);
    if (choice === "later") return false;
    const ids = choice === "all" ? open.map(({ id }) => id) : [next.id];
    const results = await api.decideMany(ids, choice === "all" ? "allow_once" : choice, { by: osUser() });
    for (const result of results) if (!result.applied) note(describeDecision(result));
    // Someone else may have decided the rest, or the script may have ended.
    const pending = new Set((await api.pending({ runId: next.runId })).map(({ id }) => id));
    open = open.filter(({ id }) => pending.has(id));
  }
  return true;
}

async function choose(prompt: Prompt, question: string): Promise<Choice> {
  for (;;) {
    const answer = (await prompt.ask(question))?.trim().toLowerCase();
    if (answer === undefined) return "later";
    const match = ANSWERS.find(([, ...words]) => words.includes(answer));
    if (match) return match[0];
  }
}
