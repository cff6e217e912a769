import type { Json } from "@postern/protocol";
import { parsedJson } from "../model/replies.ts";
import type { Message, Question, Reply } from "../model/types.ts";
import type { Role } from "../types.ts";
import type { Toolbox } from "./toolbox.ts";
import type { Action, Next, Outcome, Step } from "./transcript.ts";

/** What the model said of its calls. It is recorded for people, and decides nothing. */
export interface Plan {
  intent: string;
  risk_level: string;
}

/** How a model is asked for calls, and told of their results. The loop is the same for all. */
export interface Strategy {
  /** Whether calls run one after another, and those after a failure not at all. */
  inOrder: boolean;
  /** Whether this role's text is for the user. */
  speaks(role: Role): boolean;
  frame(role: Role, instructions: string, toolbox: Toolbox): Pick<Question, "instructions" | "tools">;
  read(role: Role, reply: Reply, toolbox: Toolbox): Next & { plan?: Plan };
  /** A turn and the outcomes of its calls. They are sent together or not at all. */
  messages(step: Step, outcomes: Outcome[]): Message[];
}

export function textOf(value: Json): string {
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

/** For a reply that has no calls. */
export function asAnswer({ text, ending }: Reply): Next {
  if (ending === "truncated") {
    return { type: "stop", reason: "truncated", message: "The answer was cut off at the model's output limit." };
  }
  if (text.trim() !== "") return { type: "answer" };
  return { type: "repair", feedback: "Your reply was empty. Go on with the task, or answer." };
}

export const toolCalling: Strategy = {
  inOrder: false,
  speaks: () => true,
  frame: (_role, instructions, { offered }) => ({ instructions, tools: offered }),

  read(_role, reply, toolbox) {
    if (reply.calls.length === 0) return asAnswer(reply);
    const actions = reply.calls.map(({ id, name, arguments: text }): Action => {
      const invalid = (message: string): Action => ({
        type: "invalid",
        id,
        name,
        error: { code: "invalid_input", message },
      });
      // Arguments that were cut off can still be valid JSON, such as none at all.
      if (reply.ending === "truncated") return invalid("Not run: your reply hit the output limit. Send a shorter one.");
      const parsed = parsedJson(text.trim() || "{}");
      if ("problem" in parsed) return invalid(`Not run: the arguments are not valid JSON (${parsed.problem}).`);
      return toolbox.action(id, name, parsed.value);
    });
    return { type: "act", actions };
  },

  messages({ reply: { text, calls, native }, next }, outcomes) {
    if (next.type !== "act") {
      // The calls of a refusal were never run, and so have no outputs.
      return [{ role: "assistant", text: text || "…", calls: [], native: calls.length > 0 ? undefined : native }];
    }
    const outputs = calls.map(
      ({ id }, index): Message => ({ role: "tool", callId: id, text: textOf((outcomes[index] as Outcome).value) }),
    );
    return [{ role: "assistant", text, calls, native }, ...outputs];
  },
};
