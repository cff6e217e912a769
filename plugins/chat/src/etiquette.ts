// When the agent speaks, and how a message reads to it.
import type { MessageFrame, Reaction } from "@postern/protocol/chat";
import type { Profile } from "./users/users.ts";

const HELP = /^\s*(@\S+\s+)?\/help(@\S+)?\s*$/i;
/** Variation selectors and skin tones, which make one reaction look like several. */
const VARIANTS = /\u{FE0E}|\u{FE0F}|\p{Emoji_Modifier}/gu;

const GROUP_INSTRUCTIONS =
  "This is a group chat. Each message begins with its sender's name, and all can read your replies.";

export function asksForHelp({ text = "" }: MessageFrame): boolean {
  return text.length < 1024 && HELP.test(text);
}

export function helpText(name: string, mentionRequired: boolean, skills: Record<string, boolean>): string {
  const listed = Object.entries(skills).map(([skill, on]) => (on ? skill : `${skill} (off)`));
  return [
    "Say what you need, and I will use my tools to do it. A step that needs approval waits until it has it.",
    ...(mentionRequired ? [`In a group, I answer when you mention @${name}.`] : []),
    "Each thread is a conversation of its own. I see your reactions and attachments.",
    ...(listed.length > 0 ? [`Your skills: ${listed.join(", ")}.`] : []),
    "/help shows this.",
  ].join("\n");
}

export function mentionsAny({ mentions = [] }: MessageFrame, names: readonly string[]): boolean {
  const plain = (name: string): string => name.replace(/^@/, "").toLowerCase();
  return mentions.some((mention) => names.some((name) => plain(name) === plain(mention)));
}

/** `+1`, `:thumbsup::skin-tone-3:` and 👍🏽 all become 👍. A name that is not known, a custom one, becomes `:name:`. */
export async function normalized(reaction: Reaction): Promise<Reaction> {
  const name = /^:?([\w+-]+)(::skin-tone-\d)?:?$/.exec(reaction.emoji.trim())?.[1]?.toLowerCase();
  let emoji = reaction.emoji.trim();
  if (name !== undefined) {
    const { nameToEmoji } = await import("gemoji");
    emoji = Object.hasOwn(nameToEmoji, name) ? `${nameToEmoji[name]}` : `:${name}:`;
  }
  return { ...reaction, emoji: emoji.replace(VARIANTS, "") || emoji };
}

/** `excerpt` is the start of the message that was reacted to. */
export function promptOf(
  { userId, chat, text = "", reaction, attachments = [] }: MessageFrame,
  { displayName }: Profile,
  excerpt: string | undefined,
): string {
  const target = excerpt === undefined ? "an earlier message" : `your reply to ${JSON.stringify(excerpt)}`;
  const lines = [
    ...(text.trim() === "" ? [] : [text]),
    ...(reaction === undefined ? [] : [`[Reacted with ${reaction.emoji} to ${target}]`]),
    ...attachments.map((path) => `[Attached the workspace file ${JSON.stringify(path)}]`),
  ];
  const body = lines.join("\n");
  return chat.kind === "group" ? `${JSON.stringify(displayName ?? userId)}: ${body}` : body;
}

export function instructionsFor({ chat }: MessageFrame, { instructions }: Profile): string {
  const own = instructions && `The user's standing preferences: ${JSON.stringify(instructions)}`;
  return [chat.kind === "group" && GROUP_INSTRUCTIONS, own].filter(Boolean).join("\n");
}
