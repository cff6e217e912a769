import type { ChatCompletion, ChatCompletionFunctionTool, ChatCompletionToolMessageParam } from "openai/resources";
import type { FunctionTool, Response, ResponseInputItem } from "openai/resources/responses/responses";
import { type AdapterOptions, answerCall, checkOptions, type HostKernel, toolsFor } from "./model-call.ts";

export interface FunctionCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be malformed. */
  arguments: string;
}

export interface OpenAiOptions extends AdapterOptions {
  /** Answers a call to one of the host's own functions. Giving nothing tells the model that there is no such tool. */
  otherTools?: ((call: FunctionCall) => string | undefined | Promise<string | undefined>) | undefined;
}

export interface AnswerOptions {
  /** Aborting cancels the script that is running, and starts no other. */
  signal?: AbortSignal | undefined;
  /** Names this reply within the session, for a server whose replies have no unique id. */
  turn?: string | number | undefined;
}

/** Each `answer` runs a reply's function calls in order, and gives exactly one output for each. */
export interface OpenAiCodeMode {
  chat: {
    tools(): Promise<ChatCompletionFunctionTool[]>;
    answer(completion: ChatCompletion, options?: AnswerOptions): Promise<ChatCompletionToolMessageParam[]>;
  };
  responses: {
    tools(): Promise<FunctionTool[]>;
    answer(response: Response, options?: AnswerOptions): Promise<ResponseInputItem.FunctionCallOutput[]>;
  };
}

const NOT_JSON = JSON.stringify({
  status: "failed",
  error: {
    code: "invalid_input",
    message:
      "The arguments are not valid JSON, so nothing ran. They may be cut off, or hold an unescaped quote or line break.",
  },
});

/** Hands the two model tools to the `openai` client. The loop stays the host's. */
export function codeMode(kernel: HostKernel, { otherTools, ...options }: OpenAiOptions = {}): OpenAiCodeMode {
  checkOptions(options, "codeMode");

  async function functions(): Promise<(Omit<FunctionTool, "type"> & ChatCompletionFunctionTool["function"])[]> {
    const tools = await toolsFor(kernel, options);
    // Responses would turn strict mode on if this were left out.
    return tools.map(({ name, description, input }) => ({
      name,
      description,
      parameters: { ...input },
      strict: false,
    }));
  }

  async function outputs(calls: FunctionCall[], { signal, turn }: AnswerOptions): Promise<[string, string][]> {
    const answers: [id: string, output: string][] = [];
    for (const [index, call] of calls.entries()) {
      const { id, name } = call;
      const identity = turn === undefined ? undefined : [turn, index, id];
      const isOurs = name === "code_mode_exec" || name === "code_mode_wait";
      const other = isOurs || signal?.aborted ? undefined : await otherTools?.(call);
      const args = parsed(call.arguments);
      if (isOurs && args === undefined) answers.push([id, NOT_JSON]);
      else
        answers.push([
          id,
          other ?? JSON.stringify(await answerCall(kernel, options, { name, args, signal, identity })),
        ]);
    }
    return answers;
  }

  return {
    chat: {
      tools: async () => (await functions()).map((definition) => ({ type: "function", function: definition })),
      async answer({ id, created, choices }, { signal, turn = turnOf(id, created) } = {}) {
        const calls = (choices[0]?.message.tool_calls ?? []).flatMap((call) =>
          "function" in call ? [{ ...call.function, id: call.id }] : [],
        );
        const answers = await outputs(calls, { signal, turn });
        return answers.map(([tool_call_id, content]) => ({ role: "tool", tool_call_id, content }));
      },
    },
    responses: {
      tools: async () => (await functions()).map((definition) => ({ type: "function", ...definition })),
      async answer({ id, created_at, output }, { signal, turn = turnOf(id, created_at) } = {}) {
        const calls = output.flatMap((item) =>
          item.type === "function_call" ? [{ id: item.call_id, name: item.name, arguments: item.arguments }] : [],
        );
        const answers = await outputs(calls, { signal, turn });
        return answers.map(([call_id, text]) => ({ type: "function_call_output", call_id, output: text }));
      },
    },
  };
}

/** Some servers number their replies and calls from 0, or draw from a few hundred ids. Only a long id is trusted. */
function turnOf(replyId: string | undefined, createdAt: number): string | undefined {
  return (replyId?.match(/[a-z\d]/gi)?.length ?? 0) >= 28 ? `${replyId} ${createdAt}` : undefined;
}

/** Undefined if malformed. Some servers send the object itself in place of its JSON. */
function parsed(given: unknown): unknown {
  try {
    return typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return undefined;
  }
}
