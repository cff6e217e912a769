import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../harness/bench.ts";
import { built } from "../harness/built.ts";
import { chatting } from "./chat.ts";
import { flagsOf, printed, serve } from "./command.ts";
import { administered, adminOf, type Door, type Open, type Project } from "./door.ts";

export const nats = async (
  bench: Bench,
  cleanUp: AsyncDisposableStack,
  project: Project,
  ...flags: string[]
): Promise<Door> => {
  const { connect, natsChatTransport }: typeof import("../../../plugins/nats/src/client/index.ts") = await import(
    built("client")
  );
  await serve(bench, cleanUp, ["serve", "--nats", "local", ...flags, ...flagsOf(project)], /^Serving /);
  const as = (role: string) => ({ servers: readFileSync(join(project.dataDir, "nats", `${role}.url`), "utf8") });
  const logIn = async (role: string) => cleanUp.adopt(await connect(as(role)), (client) => client.close());
  const { chat } = await chatting(cleanUp, { transport: natsChatTransport(as("surface")) });
  return { ...administered(adminOf(await logIn("caller"), await logIn("approver"))), chat };
};

export const moveIntoCluster = (bench: Bench, project: Project): Promise<string> =>
  printed(bench, ["cluster", "move", "--nats", "local", ...flagsOf(project)]);

/** One kernel that keeps its runs in JetStream. */
export const cluster: Open = async (bench, cleanUp, project) => {
  const door = await nats(bench, cleanUp, project, "--cluster");
  await moveIntoCluster(bench, project);
  return door;
};
