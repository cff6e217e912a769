// Each fact about a user has a key of its own, so changes that are made at once, on any kernels, all stand.
import { randomUUID } from "node:crypto";
import type { PluginContext } from "@postern/kernel";
import { type RequestFrame, type User, userIdOf } from "@postern/protocol/chat";
import { ChatError } from "../errors.ts";
import { digest } from "../keys.ts";

const MAX_VALUES = 256;
const MAX_VALUES_BYTES = 64 * 1024;
const MAX_VALUE_DEPTH = 64;

export interface Profile {
  displayName: string | undefined;
  instructions: string | undefined;
  /** Only those that the user has chosen. */
  skills: Map<string, boolean>;
  values: Map<string, unknown>;
}

type Fact = { kind: "name" | "instructions" | "skill" | "value"; name: string; value: unknown };
type Storage = PluginContext["storage"];

export class Users {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  async getOrCreate({ platform, externalId, displayName: given }: RequestFrame<"get_user">): Promise<User> {
    const userId = userIdOf(platform, externalId);
    const mark = randomUUID();
    const [standing, stored] = await Promise.all([
      this.#storage.add(`known/${digest(userId)}`, mark),
      this.#fact(userId, "name") as Promise<string | undefined>,
    ]);
    if (given && given !== stored) await this.#put(userId, { kind: "name", name: "", value: given });
    const displayName = given || stored;
    return { userId, platform, externalId, ...(displayName && { displayName }), isNew: standing === mark };
  }

  async profile(userId: string): Promise<Profile> {
    const facts = await this.#facts(`${prefixOf(userId)}/`);
    const all = <Value>(kind: Fact["kind"]): Map<string, Value> =>
      new Map(facts.filter((fact) => fact.kind === kind).map(({ name, value }) => [name, value as Value]));
    return {
      displayName: all<string>("name").get(""),
      instructions: all<string>("instructions").get(""),
      skills: all("skill"),
      values: all("value"),
    };
  }

  async skills(userId: string): Promise<Map<string, boolean>> {
    const facts = await this.#facts(`${prefixOf(userId)}/skill/`);
    return new Map(facts.map(({ name, value }) => [name, value as boolean]));
  }

  /** Undefined if the user has not chosen. */
  skill(userId: string, name: string): Promise<boolean | undefined> {
    return this.#fact(userId, "skill", name) as Promise<boolean | undefined>;
  }

  async update({ userId, skills = {}, instructions, values }: RequestFrame<"update_settings">): Promise<void> {
    if (values !== undefined)
      assertFits([...new Map([...(await this.profile(userId)).values, ...Object.entries(values)])]);
    const facts: Fact[] = [
      ...Object.entries(skills).map(([name, value]): Fact => ({ kind: "skill", name, value })),
      ...Object.entries(values ?? {}).map(([name, value]): Fact => ({ kind: "value", name, value })),
    ];
    if (instructions !== undefined) facts.push({ kind: "instructions", name: "", value: instructions });
    await Promise.all(facts.map((fact) => this.#put(userId, fact)));
  }

  async #facts(prefix: string): Promise<Fact[]> {
    return (await this.#storage.list(prefix)).map(({ value }) => value as Fact);
  }

  async #fact(userId: string, kind: Fact["kind"], name = ""): Promise<unknown> {
    return ((await this.#storage.get(keyOf(userId, { kind, name }))) as Fact | undefined)?.value;
  }

  #put(userId: string, fact: Fact): Promise<unknown> {
    const key = keyOf(userId, fact);
    return fact.value === null ? this.#storage.delete(key) : this.#storage.set(key, fact);
  }
}

function prefixOf(userId: string): string {
  return `user/${digest(userId)}`;
}

function keyOf(userId: string, { kind, name }: Omit<Fact, "value">): string {
  return `${prefixOf(userId)}/${kind}/${digest(name)}`;
}

/** Values that are being removed count too, so that one request cannot ask for any number of deletions. */
function assertFits(values: [string, unknown][]): void {
  if (values.some(([, value]) => isDeeperThan(value, MAX_VALUE_DEPTH))) {
    throw new ChatError("limit_exceeded", `A value can be nested ${MAX_VALUE_DEPTH} deep.`);
  }
  if (values.length <= MAX_VALUES && Buffer.byteLength(JSON.stringify(values)) <= MAX_VALUES_BYTES) return;
  throw new ChatError("limit_exceeded", `A user can have ${MAX_VALUES} values, of ${MAX_VALUES_BYTES} bytes in all.`);
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
