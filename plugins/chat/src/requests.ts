import type { RequestFrame, RequestResults, RequestType, UserSettings } from "@postern/protocol/chat";
import { ChatError } from "./errors.ts";
import type { FileStore } from "./files/store.ts";
import type { Messages, Parts } from "./messages.ts";

export type Handlers = {
  [Name in RequestType]: (frame: RequestFrame<Name>, surface: string) => Promise<RequestResults[Name]>;
};

/** Each may assume that the surface speaks for the frame's user. */
export function createHandlers(
  { ctx, surfaces, users, skills }: Parts,
  messages: Messages,
  files: FileStore,
): Handlers {
  const { approvals } = ctx.kernel;

  async function settingsOf({ userId }: { userId: string }): Promise<UserSettings> {
    const { skills: chosen, instructions, values } = await users.profile(userId);
    return {
      skills: await skills.all(userId, chosen),
      ...(instructions && { instructions }),
      values: Object.fromEntries(values),
    };
  }

  return {
    get_user: (frame) => users.getOrCreate(frame),
    get_settings: settingsOf,

    async update_settings(frame) {
      const known = frame.skills === undefined ? {} : (await settingsOf(frame)).skills;
      const skill = Object.keys(frame.skills ?? {}).find((name) => !Object.hasOwn(known, name));
      if (skill !== undefined) {
        const message = `There is no skill ${JSON.stringify(skill.slice(0, 200))}.`;
        throw new ChatError("not_found", message, { skills: Object.keys(known) });
      }
      await users.update(frame);
      return settingsOf(frame);
    },

    list_approvals: ({ userId }) => approvals.pending({ principal: userId }),

    async decide({ userId, approvalId, decision, reason, strike }, surface) {
      if (!surfaces.mayDecide(surface, userId)) throw new ChatError("forbidden", "Only an operator may decide this.");
      return approvals.decide(approvalId, decision, {
        principal: userId,
        by: userId,
        reason,
        ...(strike && { strike }),
      });
    },

    cancel: async (frame, surface) => ({ cancelled: await messages.cancel(surface, frame) }),

    async read_file({ userId, fileId, part }) {
      const stored = await files.find(fileId, userId);
      if (stored === undefined) throw new ChatError("not_found", "This user was sent no such file.");
      return { data: await files.part(stored, part), parts: stored.parts };
    },
  };
}
