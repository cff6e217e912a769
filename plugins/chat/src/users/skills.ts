// A skill is a plugin that has tools. Storage says which a user has; memory only repeats it for `toolVisible`.

import type { PluginContext } from "@postern/kernel";
import { parseUserId } from "@postern/protocol/chat";
import { LRUCache } from "lru-cache";
import type { Users } from "./users.ts";

const MAX_REMEMBERED_USERS = 10_000;

export class Skills {
  readonly #ctx: PluginContext;
  readonly #users: Users;
  readonly #defaults: ReadonlyMap<string, boolean>;
  /** Each user's choices as last read. */
  readonly #remembered = new LRUCache<string, ReadonlyMap<string, boolean>>({ max: MAX_REMEMBERED_USERS });

  constructor(ctx: PluginContext, users: Users, defaults: Record<string, boolean>) {
    this.#ctx = ctx;
    this.#users = users;
    this.#defaults = new Map(Object.entries(defaults));
    ctx.hook("prepareCaller", ({ principal }) => parseUserId(principal) && this.#refresh(principal));
    ctx.hook("recover", () => {
      const { plugins } = ctx.kernel.inspect();
      const unknown = Object.keys(defaults).filter((skill) => !plugins.includes(skill));
      if (unknown.length > 0) ctx.log.warn({ unknown, plugins }, "chat.skills names plugins that are not loaded.");
    });
    ctx.hook("toolVisible", ({ plugin }, { principal }) => this.seemsOn(plugin, principal));
    // A script that began before the change, or on another kernel, may still hold the tool.
    ctx.hook("gate", ({ plugin, principal }) => {
      if (parseUserId(principal) === undefined) return undefined;
      const blocked = { action: "block", reason: `The user has the skill "${plugin}" turned off.` } as const;
      return users.skill(principal, plugin).then((choice) => (this.#isOn(plugin, choice) ? undefined : blocked));
    });
  }

  /** True for a principal whose choices have not been read: the gate has the last word. */
  seemsOn(skill: string, principal: string): boolean {
    const chosen = this.#remembered.get(principal);
    return chosen === undefined || this.#isOn(skill, chosen.get(skill));
  }

  async #refresh(userId: string): Promise<void> {
    this.#remembered.set(userId, await this.#users.skills(userId));
  }

  /** Every skill, and whether it is on under these choices. */
  async all(userId: string, chosen: ReadonlyMap<string, boolean>): Promise<Record<string, boolean>> {
    const { kernel } = this.#ctx;
    const loaded = new Set(kernel.inspect().plugins);
    const { tools } = await kernel.describe({ principal: userId });
    // The user does not see the tools of a skill that is off.
    const hidden = [...this.#defaults.keys(), ...chosen.keys()].filter((skill) => loaded.has(skill));
    const skills = new Set([...tools.map(({ plugin }) => plugin), ...hidden]);
    return Object.fromEntries([...skills].sort().map((skill) => [skill, this.#isOn(skill, chosen.get(skill))]));
  }

  #isOn(skill: string, choice: boolean | undefined): boolean {
    return choice ?? this.#defaults.get(skill) ?? true;
  }
}
