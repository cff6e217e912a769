import { type AgentResult, type AgentService, agent, type Mode, type StrategyName } from "@postern/agent";
import type { Kernel, Plugin } from "@postern/kernel";
import { escapeText } from "@postern/protocol";
import { type ConfigFlags, loadConfig } from "../config/load.ts";
import { EXIT } from "../exit.ts";
import { allowing, withKernel } from "../kernels.ts";
import { commandLine } from "../terminal/command-line.ts";
import { note, readerGone } from "../terminal/print.ts";
import { describeStandstill } from "../terminal/standstill.ts";
import { askForEach } from "./ask.ts";
import { ChatInput } from "./chat-input.ts";
import { ChatScreen } from "./chat-screen.ts";

interface ChatFlags extends ConfigFlags {
  model?: string;
  mode?: Mode;
  strategy?: StrategyName;
  session?: string;
  allow?: string[];
}

interface Conversation {
  kernel: Kernel;
  bot: AgentService;
  input: ChatInput;
  flags: ChatFlags;
}

type Turn = { prompt: string } | { runId: string };

export async function chat(flags: ChatFlags): Promise<number> {
  const { options } = await loadConfig(flags);
  let bot: AgentService;
  const self: Plugin = {
    id: "postern-chat",
    dependsOn: ["agent"],
    setup(ctx) {
      bot = ctx.service("agent");
    },
  };
  const configured = options.plugins ?? [];
  const plugins = [...configured, ...(configured.some((plugin) => plugin?.id === "agent") ? [] : [agent()]), self];
  const policy = flags.allow ? allowing(options.policy, flags.allow) : options.policy;

  return withKernel({ ...options, plugins, policy, resume: false }, async (kernel) => {
    bot.check(settingsOf(flags));
    const input = new ChatInput();
    const conversation = { kernel, bot, input, flags };
    let code: number = EXIT.ok;
    for await (const turn of turnsOf(conversation)) {
      const result = await take(turn, conversation);
      if (result.status === "waiting_for_approval") {
        note(describeWait(result, flags, options.dataDir));
        if (input.hasMore) note("\nThe rest of the input was not sent.");
        return EXIT.waiting;
      }
      if (result.status === "failed") note(escapeText(`Stopped (${result.stopReason}): ${result.message}`));
      if (result.status === "failed" && !input.onTerminal) code = EXIT.failed;
      if (input.exitCode !== undefined || readerGone.aborted) break;
    }
    return input.exitCode ?? code;
  });
}

function settingsOf({ model, mode, strategy }: ChatFlags): Pick<ChatFlags, "model" | "mode" | "strategy"> {
  return { model, mode, strategy };
}

/** What the session left unfinished, and then each line of input. */
async function* turnsOf({ bot, input, flags }: Conversation): AsyncGenerator<Turn> {
  if (input.onTerminal) note("Ctrl-C stops a turn. Ctrl-D leaves.");
  for (const runId of await bot.unfinished({ sessionId: flags.session })) {
    note(`Continuing the unfinished run ${runId}.`);
    yield { runId };
  }
  for (let prompt = await input.next(); prompt !== undefined; prompt = await input.next()) {
    if (prompt.trim() !== "") yield { prompt };
  }
}

/** Streams and asks until the run ends, or needs a person who is not at this terminal. */
async function take(turn: Turn, { kernel, bot, input, flags }: Conversation): Promise<AgentResult> {
  const screen = new ChatScreen();
  const signal = input.beginTurn();
  const request = { sessionId: flags.session, signal, onDelta: screen.show.bind(screen) };
  try {
    let result = await ("prompt" in turn
      ? bot.run({ ...request, ...settingsOf(flags), ...turn })
      : bot.wait({ ...request, ...turn }));
    while (result.status === "waiting_for_approval") {
      screen.endLine();
      const askable = input.onTerminal && result.approvals.length > 0 && !signal.aborted;
      const decided = askable && (await askForEach(kernel.approvals, result.approvals, input.answers(signal)));
      if (!decided && !signal.aborted) break;
      result = await bot.wait({ ...request, runId: result.runId });
    }
    screen.showResponse(result);
    return result;
  } finally {
    screen.endLine();
  }
}

function describeWait(result: AgentResult, flags: ChatFlags, dataDir: string): string {
  const kept = Object.entries({ session: flags.session, ...settingsOf(flags), allow: flags.allow }).flatMap(
    ([name, values = []]) => [values].flat().flatMap((value) => [`--${name}`, value]),
  );
  const parked = result.stopReason === "parked" ? result.message : undefined;
  return describeStandstill(
    "run",
    { ...result, parked },
    { flags, dataDir, resume: commandLine(flags, "chat", ...kept) },
  );
}
