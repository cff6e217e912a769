// What the docs' fragments take for granted. A whole program is checked without this file.
declare const createKernel: typeof import("postern").createKernel;
declare const defineConfig: typeof import("postern").defineConfig;
declare const resultForModel: typeof import("postern").resultForModel;
declare const runModelTool: typeof import("postern").runModelTool;
declare const agent: typeof import("postern/agent").agent;
declare const createChatClient: typeof import("postern/chat-client").createChatClient;
declare const readFileSync: typeof import("node:fs").readFileSync;
type Scenario = import("postern/qa/host").Scenario;

declare const kernel: import("postern").Kernel;
declare const ctx: import("postern").PluginContext;
declare const shop: import("postern").Plugin;
declare const askThePerson: import("postern").ExecOptions["onApproval"];
declare const bot: import("postern/agent").AgentPlugin;
declare const client: import("postern/chat-client").ChatClient;
declare const caller: import("postern/client").Client, approver: import("postern/client").Client;
declare const qa: import("postern/qa/host").LaneContext;
declare const peer: import("postern/gateway").Socket;
// Brings in the type of the service "chat".
type ChatService = import("postern/chat").ChatService;

declare const code: string, name: string, model: string, token: string;
declare const principal: string, sessionId: string, runId: string, userId: string, chatId: string;
declare const args: unknown, frame: import("postern/chat-client").IncomingFrame;
declare const signal: AbortSignal, abortSignal: AbortSignal;
declare const draft: { edit(text: string): Promise<void> };
declare const tokens: { freshFor(principal: string): Promise<string> };
