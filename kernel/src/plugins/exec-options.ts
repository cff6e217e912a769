import { type Json, normalize, PosternError } from "@postern/protocol";
import type { TSchema } from "typebox";
import { Check } from "../schemas/check.ts";

const TAKEN = ["code", "principal", "sessionId", "runId", "idempotencyKey", "signal", "onApproval", "executionId"];

/** The fields that plugins add to `exec`, and so to the model's `code_mode_exec`. */
export class ExecOptionRegistry {
  readonly schemas = new Map<string, TSchema>();
  readonly #checks = new Map<string, Check>();

  add(plugin: string, name: string, schema: TSchema): () => void {
    if (!/^[a-z][A-Za-z0-9]*$/.test(name) || TAKEN.includes(name) || this.schemas.has(name)) {
      const message = `Plugin "${plugin}" cannot add the exec option ${JSON.stringify(name)}: it is taken, or not in camel case.`;
      throw new PosternError("invalid_plugin", message);
    }
    this.schemas.set(name, schema);
    this.#checks.set(name, new Check(schema));
    return () => this.schemas.delete(name) && this.#checks.delete(name);
  }

  /** Throws `invalid_input` for a wrong value. */
  read(request: object): Record<string, Json> | undefined {
    let options: Record<string, Json> | undefined;
    for (const [name, check] of this.#checks) {
      const value = (request as Record<string, unknown>)[name];
      if (value === undefined) continue;
      check.assert(value, name, "invalid_input");
      options = { ...options, [name]: normalize(value, name) };
    }
    return options;
  }
}
