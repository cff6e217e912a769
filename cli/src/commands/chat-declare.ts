import { type Command, Option } from "commander";
import { collect } from "../flags.ts";

const MODES = ["regular", "code-catalog", "code-namespace"];

export function declareChat(chat: Command): Command {
  return chat
    .description("talk to a model that has the tools, with approvals inline")
    .option("--model <name>", "the model (default: the config's, or OPENAI_MODEL)")
    .addOption(new Option("--mode <mode>", "how tools are offered").choices(MODES))
    .addOption(new Option("--strategy <name>", "directive needs no tool calling").choices(["tools", "directive"]))
    .option("--session <id>", 'the conversation (default: "default")')
    .option("--allow <glob>", "run matching tools without asking; repeatable", collect);
}
