// For models without tool calling: the action role writes its calls as JSON, and the thinker writes the answer.
import { Type, validated } from "@postern/kernel";
import { messageOf } from "@postern/protocol";
import { parsedJson } from "../model/replies.ts";
import type { Message, OfferedTool } from "../model/types.ts";
import { asAnswer, type Strategy } from "./strategy.ts";

const Directive = Type.Object({
  kind: Type.Literal("action_directive"),
  intent: Type.String({ default: "" }),
  risk_level: Type.String({ default: "unknown" }),
  actions: Type.Array(
    Type.Object({
      tool: Type.String({ minLength: 1 }),
      args: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
      reason: Type.Optional(Type.String()),
    }),
  ),
});

const SHAPE = `{"kind":"action_directive","intent":"...","risk_level":"low|medium|high","actions":[{"tool":"...","args":{},"reason":"..."}]}`;
const ACTION_GUIDE = `You choose the next tool calls. Reply with one JSON object and nothing else:
${SHAPE}
The actions run in order, and their results come back as tool_observations. When no more are needed, give "actions":[].`;
const THINKER_GUIDE = "Answer the user from the conversation and its tool_observations. Write no action_directive.";
const HANDOVER = "No more actions. Write the answer.";

function listed({ name, description, parameters }: OfferedTool): string {
  return `- ${name}: ${description}\n  args: ${JSON.stringify(parameters)}`;
}

/** Models like to put prose or a code fence around it. */
function parseDirective(text: string): Type.Static<typeof Directive> {
  const fenced = /^```(?:json)?\s*\n(\{.*?\})\s*\n```/ms.exec(text)?.[1];
  const start = text.indexOf("{");
  if (start === -1) throw new Error("It holds no JSON object.");
  const parsed = parsedJson(fenced ?? text.slice(start, text.lastIndexOf("}") + 1));
  if ("problem" in parsed) throw new Error(`It is not valid JSON (${parsed.problem}).`);
  return validated(Directive, parsed.value, "directive");
}

export const directive: Strategy = {
  inOrder: true,
  speaks: (role) => role === "thinker",

  frame(role, instructions, { offered }) {
    const guide = role === "thinker" ? [THINKER_GUIDE] : [ACTION_GUIDE, `Tools:\n${offered.map(listed).join("\n")}`];
    return { instructions: [instructions, ...guide].filter(Boolean).join("\n\n"), tools: [] };
  },

  read(role, reply, toolbox) {
    if (role === "thinker") return asAnswer(reply);
    try {
      if (reply.ending === "truncated") throw new Error("It hit the output limit, so make it shorter.");
      const { intent, risk_level, actions } = parseDirective(reply.text);
      const plan = { intent, risk_level };
      if (actions.length === 0) return { type: "think", plan };
      const resolved = actions.map(({ tool, args = {}, reason }, index) => ({
        ...toolbox.action(`action_${index}`, tool, args),
        reason,
      }));
      return { type: "act", actions: resolved, plan };
    } catch (error) {
      return { type: "repair", feedback: `That is no valid directive. ${messageOf(error)} Reply with only: ${SHAPE}` };
    }
  },

  messages({ reply, next }, outcomes) {
    const said: Message = { role: "assistant", text: reply.text || "…", calls: [] };
    if (next.type === "think") return [said, { role: "user", text: HANDOVER }];
    if (next.type !== "act") return [said];
    const observations = outcomes.map(({ status, value }, index) => ({
      tool: next.actions[index]?.name,
      ok: status === "ok",
      result: value,
    }));
    return [said, { role: "user", text: JSON.stringify({ kind: "tool_observations", observations }) }];
  },
};
