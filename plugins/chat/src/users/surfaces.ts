import { PosternError } from "@postern/kernel";
import { parseUserId, userIdOf } from "@postern/protocol/chat";
import { ChatError } from "../errors.ts";
import type { Settings } from "../options.ts";

const DEFAULT_SURFACE = "default";
const CONSOLE = "console";

/** Who may speak for whom. Each platform has one surface. */
export class Surfaces {
  readonly ids: readonly string[];
  readonly #byPlatform = new Map<string, string>();
  readonly #allowed: ReadonlySet<string> | undefined;
  readonly #usersDecide: boolean;
  /** Whether "default" has the platforms that no surface lists. */
  readonly #open: boolean;

  constructor({ surfaces, allowedSenders, usersDecide }: Settings) {
    const all: Settings["surfaces"] = { [DEFAULT_SURFACE]: {}, [CONSOLE]: {}, ...surfaces };
    this.ids = Object.keys(all);
    this.#allowed = allowedSenders && new Set(allowedSenders);
    this.#usersDecide = usersDecide;
    this.#open = all[DEFAULT_SURFACE]?.platforms === undefined;
    for (const [id, { platforms = [id] }] of Object.entries(all)) {
      for (const platform of platforms) {
        const other = this.#byPlatform.get(platform) ?? id;
        if (other !== id) {
          throw new PosternError(
            "invalid_config",
            `Surfaces "${other}" and "${id}" both have the platform "${platform}".`,
          );
        }
        this.#byPlatform.set(platform, id);
      }
    }
  }

  speaksFor(surface: string, userId: string): boolean {
    const platform = parseUserId(userId)?.platform;
    if (platform === undefined) return false;
    return surface === (this.#byPlatform.get(platform) ?? (this.#open ? DEFAULT_SURFACE : undefined));
  }

  assertSpeaksFor(surface: string, userId: string): void {
    if (this.speaksFor(surface, userId)) return;
    const platform = parseUserId(userId)?.platform;
    if (platform === undefined)
      throw new ChatError("invalid_frame", "frame.userId must be usr-<platform>-<externalId>.");
    throw new ChatError("forbidden", `The surface "${surface}" does not speak for this platform.`, { platform });
  }

  allows(surface: string, userId: string): boolean {
    if (this.#allowed === undefined || surface === CONSOLE) return true;
    return this.#allowed.has(userId) || this.#allowed.has(userIdOf(parseUserId(userId)?.platform ?? "", "*"));
  }

  mayDecide(surface: string, userId: string): boolean {
    return surface === CONSOLE || (this.#usersDecide && this.allows(surface, userId));
  }
}
