import type { Approval, Decision, Kernel } from "@postern/kernel";
import { escapeLine, parseLines } from "@postern/protocol";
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
    const subject = next.plan ? "this plan? [y]es, [s]trike out lines" : `${escapeLine(next.tool)}? [o]nce, [f]orever`;
    const choice = await choose(prompt, `${number(next)} Allow ${subject}, [d]eny${all}, [l]ater: `, next.plan?.length);
    if (choice === "later") return false;
    const ids = choice === "all" ? open.map(({ id }) => id) : [next.id];
    const strike = Array.isArray(choice) ? choice : undefined;
    const decision = Array.isArray(choice) || choice === "all" ? "allow_once" : choice;
    const results = await api.decideMany(ids, decision, { by: osUser(), ...(strike && { strike }) });
    for (const result of results) if (!result.applied) note(describeDecision(result));
    // Someone else may have decided the rest, or the script may have ended.
    const pending = new Set((await api.pending({ runId: next.runId })).map(({ id }) => id));
    open = open.filter(({ id }) => pending.has(id));
  }
  return true;
}

/** For a plan of so many `lines`, the choice may be the lines to strike out. */
async function choose(prompt: Prompt, question: string, lines: number | undefined): Promise<Choice | number[]> {
  for (;;) {
    const answer = (await prompt.ask(question))?.trim().toLowerCase();
    if (answer === undefined) return "later";
    const match = ANSWERS.find(([, ...words]) => words.includes(answer));
    if (match) return match[0];
    if (lines === undefined || !["s", "strike"].includes(answer)) continue;
    const strike = parseLines((await prompt.ask("Which lines are denied? Such as 2,5-7: ")) ?? "", lines);
    if (strike !== undefined) return strike;
    note(`The lines go from 1 to ${lines}.`);
  }
}
