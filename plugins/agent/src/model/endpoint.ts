import { PosternError } from "@postern/kernel";
import { MAX_TIMER_MS } from "@postern/protocol";
import { redact, spellingsOf } from "@postern/protocol/redaction";
import type OpenAI from "openai";
import type { AgentOptions, Api } from "../types.ts";

const OPENAI_URL = "https://api.openai.com/v1";
/** OpenAI quotes a wrong key with its middle starred out. */
const MASKED_KEY = /\bsk-[\w*-]{8,}/g;
/** Anything shorter is a placeholder such as "ollama", which a reply may well hold as a word. */
const MIN_SECRET_LENGTH = 16;

/** Where the model is, and the only holder of the key. */
export class Endpoint {
  readonly isOpenAi: boolean;
  readonly api: Api;
  readonly origin: string;
  readonly #baseUrl: string;
  readonly #key: string;
  readonly #spellings: string[];
  #client: Promise<OpenAI> | undefined;

  constructor({ apiKey = process.env.OPENAI_API_KEY, baseUrl = process.env.OPENAI_BASE_URL, api }: AgentOptions) {
    this.#baseUrl = baseUrl?.trim() || OPENAI_URL;
    this.#key = apiKey?.trim() ?? "";
    this.#spellings = spellingsOf([this.#key]);
    const url = URL.parse(this.#baseUrl);
    if (url === null || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      const advice = "must be an http or https URL without credentials, such as http://localhost:11434/v1.";
      throw new PosternError("invalid_config", `The base URL (baseUrl or OPENAI_BASE_URL) ${advice}`);
    }
    this.origin = url.origin;
    this.isOpenAi = /(^|\.)api\.openai\.com\.?$/.test(url.hostname);
    this.api = api ?? (this.isOpenAi ? "responses" : "chat");
  }

  assertUsable(): void {
    if (this.isOpenAi && this.#key === "") {
      const advice = "Set OPENAI_API_KEY, or set OPENAI_BASE_URL to a local server such as http://localhost:11434/v1.";
      throw new PosternError("invalid_config", `There is no API key. ${advice}`);
    }
    if (/[^ -~]/.test(this.#key)) {
      throw new PosternError("invalid_config", "The API key (OPENAI_API_KEY) holds a character that cannot be sent.");
    }
  }

  client(): Promise<OpenAI> {
    this.assertUsable();
    this.#client ??= import("openai").then(
      ({ OpenAI }) =>
        new OpenAI({
          baseURL: this.#baseUrl,
          // The client demands a key, and a null header keeps this one from being sent.
          apiKey: this.#key || "none",
          defaultHeaders: this.#key ? {} : { Authorization: null },
          adminAPIKey: null,
          maxRetries: 0,
          timeout: MAX_TIMER_MS,
          // With OPENAI_LOG set, it would print the bodies of errors.
          logLevel: "off",
        }),
    );
    return this.#client;
  }

  /** What no event or log may show, wherever it comes from. */
  secrets(): string[] {
    return this.#key.length < MIN_SECRET_LENGTH ? [] : this.#spellings;
  }

  /** For a server's error, which may quote the key whole, escaped or partly masked. */
  scrubError(message: string): string {
    const rest = redact(message, this.#spellings);
    const masked = rest.match(MASKED_KEY) ?? [];
    return redact(rest, spellingsOf(masked));
  }

  scrubReply<Reply>(reply: Reply): Reply {
    const secrets = this.secrets();
    if (secrets.length === 0) return reply;
    return JSON.parse(JSON.stringify(reply), (_name: string, value: unknown): unknown =>
      typeof value === "string" ? redact(value, secrets) : value,
    );
  }
}
