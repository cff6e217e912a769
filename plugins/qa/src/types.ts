import type { StandInRequest } from "@postern/agent/testing";
import type { Gateway, GatewayOptions } from "./lanes/serve.ts";
import type { Chat } from "./scenarios/chat.ts";
import type { Command, CommandOptions, Service } from "./services/commands.ts";
import type { Compose, ComposeOptions } from "./services/compose.ts";
import type { WaitOptions } from "./services/health.ts";
import type { PortOptions } from "./services/ports.ts";

export type Awaitable<T> = T | Promise<T>;

export type StandardId =
  | "canary"
  | "mention-gating"
  | "allowlist-block"
  | "top-level-reply-shape"
  | "restart-resume"
  | "thread-follow-up"
  | "thread-isolation"
  | "reaction-observation"
  | "help-command";

/** Becomes `postern qa <name>`. */
export interface Lane {
  name: string;
  description: string;
  /** Starts the system under test. What it starts through `qa` is stopped when the run ends. */
  start(qa: LaneContext): Awaitable<Driver>;
  /** Standard ids and scenarios of the lane's own. All nine standard ones when left out. */
  scenarios?: readonly (StandardId | Scenario)[];
  /** These run first, whatever is selected. */
  alwaysOn?: readonly (StandardId | Scenario)[];
  /** Named lists of scenario ids. Offers `--profile`. */
  profiles?: Readonly<Record<string, readonly string[]>>;
  /** Offers `--credential-source`, and with `roles` `--credential-role`. The first of each is the default. */
  credentials?: { sources: Readonly<Record<string, CredentialSource>>; roles?: readonly string[] };
  /** All three when left out. */
  offers?: readonly ("list-scenarios" | "fail-fast" | "allow-failures")[];
  /** The least time for which a chat must stay quiet to show that nothing more comes. 250 when left out. */
  quietMs?: number;
  /** 120,000 when left out. */
  startTimeoutMs?: number;
}

export type CredentialSource = (role: string | undefined, qa: LaneContext) => Awaitable<Record<string, string>>;

/** Acts as people do on the transport. What comes back, it hands to `qa.observe`. */
export interface Driver {
  /** Gives the transport's id of the message. It may resolve before or after the reply. */
  send(prompt: Prompt): Awaitable<string>;
  react?(reaction: Reaction): Awaitable<unknown>;
  /** Stops the gateway, and resolves when it is back. */
  restart?(): Awaitable<unknown>;
  /** What tells one start of the gateway from the next, such as its process id. Not needed with `qa.startGateway`. */
  instance?(): Awaitable<string | number | undefined>;
}

/** A member is on the allowlist, and a stranger is not. */
export type Sender = "member" | "stranger";

export interface Prompt {
  /** Each scenario makes up new chat ids. */
  chat: { id: string; kind: "direct" | "group" };
  sender: Sender;
  text: string;
  /** Whether to mention the account under test. */
  mention: boolean;
  /** The id of the thread's first message. */
  thread?: string | undefined;
}

export interface Reaction extends Pick<Prompt, "chat" | "sender"> {
  /** The id of the message that is reacted to. */
  target: string;
  emoji: string;
}

export interface SeenMessage {
  type: "message";
  chat: string;
  /** Left out where a reply has no id of its own, and is known by the message that it answers. */
  id?: string | undefined;
  text: string;
  thread?: string | undefined;
  /** The id of the message that it answers. */
  replyTo?: string | undefined;
}

/** A reaction as the system under test understood it. */
export interface SeenReaction {
  type: "reaction";
  chat: string;
  target: string;
  emoji: string;
}

/** An error fails the scenario that owns the chat. Anything in a chat that none owns fails the run. */
export type Seen = SeenMessage | SeenReaction | { type: "error"; chat: string; message: string };

export interface Scenario {
  id: string;
  title: string;
  timeoutMs: number;
  /** The standard scenario that this one counts as. */
  standardId?: StandardId;
  /** Never runs beside another, even with `--fast`. */
  exclusive?: boolean;
  /** Throws to fail. */
  run(scenario: ScenarioContext): Awaitable<unknown>;
}

export interface ScenarioContext {
  readonly driver: Driver;
  readonly settings: Settings;
  /** Aborts when the scenario is over. */
  readonly signal: AbortSignal;
  /** What the scripted model has been asked in this run. Undefined with a live one. */
  readonly modelRequests: readonly StandInRequest[] | undefined;
  /** What differs after each restart of the gateway. Throws if neither the kit nor the driver can tell. */
  instance(): Promise<string>;
  /** A new chat, which no other scenario sees. */
  chat(kind: Prompt["chat"]["kind"]): Chat;
  /** A step of the report. A string that `work` returns becomes its details. */
  step(title: string, work: () => Awaitable<unknown>): Promise<void>;
  skipStep(title: string, reason: string): void;
}

export interface Settings {
  repoRoot: string;
  outputDir: string;
  providerMode: "scripted" | "live";
  model: string;
  altModel: string;
  fast: boolean;
  sutAccount: string;
  failFast: boolean;
  allowFailures: boolean;
  credentialSource: string | undefined;
  credentialRole: string | undefined;
}

export interface LaneContext {
  readonly settings: Settings;
  /** Where the model is. Both are undefined for a live one, which `OPENAI_BASE_URL` and `OPENAI_API_KEY` locate. */
  readonly provider: { baseUrl?: string; apiKey?: string };
  /** From the chosen source. The values are concealed. */
  readonly credentials: Readonly<Record<string, string>>;
  /** Aborts when the run is interrupted or over. */
  readonly signal: AbortSignal;
  observe(seen: Seen): void;
  /** A line of the output and of the timeline. */
  log(text: string): void;
  /** A line of the report's notes. */
  note(text: string): void;
  /** Keeps a text out of the output and the reports. */
  conceal(secret: string): void;
  /** Runs when the run ends, the last registered first. */
  defer(name: string, cleanup: () => Awaitable<unknown>): void;
  /** A private folder, which is deleted when the run ends. */
  tempFolder(): string;
  port(options?: PortOptions): Promise<number>;
  waitForHealth(url: string, options?: WaitOptions): Promise<void>;
  run(file: string, args?: readonly string[], options?: CommandOptions): Promise<Command>;
  /** Starts a process that lasts until it is stopped or the run ends. Its output goes to the log file. */
  spawn(name: string, file: string, args?: readonly string[], options?: Pick<CommandOptions, "cwd" | "env">): Service;
  /** After `up()`, the project is taken down when the run ends. */
  compose(options: ComposeOptions): Compose;
  /** A real `postern serve`, set up as the standard scenarios expect. */
  startGateway(options?: GatewayOptions): Promise<Gateway>;
}
