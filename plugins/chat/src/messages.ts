// From a message to its reply: whether the agent answers at all, and with which run.

import type { AgentResult, AgentService, RunIdentity } from "@postern/agent";
import type { PluginContext } from "@postern/kernel";
import { Turns } from "@postern/protocol";
import { DEFAULT_AGENT, type MessageFrame } from "@postern/protocol/chat";
import { ChatError } from "./errors.ts";
import { asksForHelp, helpText, instructionsFor, mentionsAny, normalized, promptOf } from "./etiquette.ts";
import { checkAttachments } from "./files/workspace.ts";
import { digest, type MessageAddress, messageKeyOf, sessionIdOf } from "./keys.ts";
import type { Settings } from "./options.ts";
import type { Replies } from "./replies/replies.ts";
import type { Body, Listener, Reply } from "./replies/reply.ts";
import type { Skills } from "./users/skills.ts";
import type { Surfaces } from "./users/surfaces.ts";
import type { Users } from "./users/users.ts";

const EXCERPT_LENGTH = 120;

/** Kept as long as the run is. */
interface Stored {
  runId: string;
  userId: string;
  /** Of the sender and all that they said. */
  content: string;
  excerpt: string;
}

/** What the sender of a message is told. */
export interface Answer {
  send(body: Body): void;
  /** The rest comes from a run. */
  follow(reply: Reply, listener: Listener): void;
}

export interface Parts {
  ctx: PluginContext;
  settings: Settings;
  agent: AgentService;
  surfaces: Surfaces;
  users: Users;
  skills: Skills;
  replies: Replies;
}

export class Messages {
  readonly #parts: Parts;
  readonly #turns = new Turns();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  take(surface: string, frame: MessageFrame, answer: Answer): Promise<void> {
    return this.#inTurn(frame, () => this.#admit(surface, frame, answer));
  }

  /** False if the message has no run, or that had ended. */
  async cancel(surface: string, address: MessageAddress): Promise<boolean> {
    const { agent, ctx } = this.#parts;
    const stored = await this.#inTurn(address, () => this.#stored(surface, address));
    if (stored?.userId !== address.userId) return false;
    const before = await ctx.kernel.runs.get(stored.runId);
    const { stopReason } = await agent.cancel({ runId: stored.runId, principal: address.userId });
    return stopReason === "cancelled" && before?.state !== "failed";
  }

  #inTurn<Result>({ userId, chat }: MessageAddress, work: () => Promise<Result>): Promise<Result> {
    return this.#turns.take(JSON.stringify([userId, chat.id]), work);
  }

  async #admit(surface: string, given: MessageFrame, answer: Answer): Promise<void> {
    const { settings, surfaces, users, skills } = this.#parts;
    const { userId, chat, agentId = DEFAULT_AGENT, text = "", attachments = [] } = given;
    const agent = settings.agents.get(agentId);
    if (agent === undefined) throw new ChatError("not_found", "There is no agent with this id.", { agentId });
    if (text.trim() === "" && attachments.length === 0 && given.reaction === undefined) {
      throw new ChatError("invalid_frame", "A message needs text, an attachment or a reaction.");
    }
    const reaction = given.reaction && (await normalized(given.reaction));
    const frame = { ...given, ...(reaction && { reaction }) };
    const send = (body: Body): void => answer.send(body.type === "end" && reaction ? { ...body, reaction } : body);
    const ignore = (ignored: NonNullable<Body<"end">["ignored"]>): void =>
      send({ type: "end", tokensUsed: 0, ignored });
    const names = [...(agent.names ?? []), agentId];

    if (!surfaces.allows(surface, userId)) return ignore("sender_not_allowed");
    if (reaction?.removed) return ignore("reaction_removed");
    if (asksForHelp(frame)) {
      const all = await skills.all(userId, await users.skills(userId));
      send({ type: "text", text: helpText(`${names[0]}`.replace(/^@/, ""), settings.requireMention, all) });
      return send({ type: "end", tokensUsed: 0 });
    }
    const target = reaction && (await this.#stored(surface, { ...frame, messageId: reaction.messageId }));
    if (chat.kind === "group" && settings.requireMention && target === undefined && !mentionsAny(frame, names)) {
      return ignore("mention_required");
    }
    const { identity, first } = await this.#run(surface, frame, target?.excerpt);
    send({ type: "accepted", runId: identity.runId, sessionId: identity.sessionId, resent: first === undefined });
    answer.follow(this.#parts.replies.of(identity, first), send);
  }

  /** The message's run: the one that it has had, or else a new one, with its `first` result. */
  async #run(
    surface: string,
    frame: MessageFrame,
    target?: string,
  ): Promise<{ identity: RunIdentity; first?: Promise<AgentResult> }> {
    const { ctx, settings, agent, users, replies } = this.#parts;
    const { userId, chat, agentId = DEFAULT_AGENT, text = "", threadId, reaction } = frame;
    const owner = { principal: userId, sessionId: sessionIdOf(surface, frame) };
    const content = digest(userId, text, threadId, frame.attachments ?? [], reaction?.emoji, reaction?.messageId);
    const runIdOf = (stored: Stored): string => {
      if (stored.content === content) return stored.runId;
      throw new ChatError("conflict", "This messageId belongs to another message of the chat.");
    };
    const [earlier, profile] = await Promise.all([this.#stored(surface, frame), users.profile(userId)]);
    if (earlier !== undefined) return { identity: { ...owner, runId: runIdOf(earlier) } };

    if (replies.count(owner) >= settings.maxOpenMessages) {
      throw new ChatError(
        "limit_exceeded",
        `${settings.maxOpenMessages} messages await their replies (maxOpenMessages).`,
      );
    }
    const attachments = await checkAttachments(ctx, owner, frame.attachments ?? []);
    const { names, ...runSettings } = settings.agents.get(agentId) ?? {};
    const excerpt = text.slice(0, EXCERPT_LENGTH).toWellFormed();
    let own: string | undefined;
    const { runId, result } = await agent.start({
      ...runSettings,
      ...owner,
      prompt: promptOf({ ...frame, attachments }, profile, target),
      extraInstructions: instructionsFor(frame, profile),
      sharedHistory: chat.kind === "group",
      async claim(runId) {
        own = runId;
        const stored: Stored = { runId, userId, content, excerpt };
        return runIdOf((await ctx.storage.add(messageKeyOf(surface, frame), stored, { runId })) as Stored);
      },
    });
    return { identity: { ...owner, runId }, ...(runId === own && { first: result }) };
  }

  #stored(surface: string, address: MessageAddress): Promise<Stored | undefined> {
    return this.#parts.ctx.storage.get(messageKeyOf(surface, address)) as Promise<Stored | undefined>;
  }
}
