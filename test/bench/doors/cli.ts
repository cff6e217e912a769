import { ok } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { flagsOf, printed } from "./command.ts";
import { administered, type Open } from "./door.ts";

export const cli: Open = async (bench, _cleanUp, project) => {
  const text = (args: string[], input?: string) => printed(bench, [...args, ...flagsOf(project)], input);
  const json = (args: string[], input?: string) => text([...args, "--json"], input).then(JSON.parse);
  return {
    ...administered({
      exec: ({ code, preview, repairs }) =>
        json(["run", "-", ...(preview ? ["--preview"] : []), ...(repairs ? ["--repairs", repairs] : [])], code),
      wait: ({ executionId }) => json(["run", "--resume", executionId]),
      cancel: ({ executionId }) => text(["runs", "cancel", executionId]),
      allow: (ids) => json(["approvals", "allow", ...ids]),
      async events(runId) {
        const lines = (await text(["events", "--run", runId, "--json"])).trim().split("\n");
        return lines.map((line) => JSON.parse(line));
      },
      runs: (limit) => json(["runs", "--limit", `${limit}`]),
      approvals: async () => (await json(["approvals", "list"])).approvals,
      grants: () => json(["approvals", "grants"]),
    }),
    tools: () => text(["tools"]),
    async chat(turns) {
      const replies = await text(["chat", "--session", randomUUID()], turns.map(({ prompt }) => prompt).join("\n"));
      for (const { ending } of turns) ok(replies.includes(`${ending}\n`), replies);
    },
  };
};
