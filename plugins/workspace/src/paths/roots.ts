import { realpath, stat } from "node:fs/promises";
import { type PluginContext, PosternError } from "@postern/kernel";
import { refusal, reportingAs } from "../errors.ts";
import type { Settings, WorkspaceCaller } from "../options.ts";
import { Confinement, type Place } from "./confinement.ts";
import { nameRule } from "./protection.ts";
import { realLocation } from "./real-location.ts";

export interface Roots {
  /** The caller's real root. */
  rootOf(call: WorkspaceCaller): Promise<string>;
  /** Runs `work` on a path in the caller's root, if it is open to this access. No error names a path of the host. */
  at<Result>(
    call: WorkspaceCaller,
    path: string,
    access: "read" | "write",
    work: (place: Place, confinement: Confinement) => Promise<Result>,
  ): Promise<Result>;
}

/** Nothing is cached, since links can change between calls. A fixed root that is no folder fails at once. */
export async function openRoots(ctx: PluginContext, { root, credentialFiles }: Settings): Promise<Roots> {
  if (typeof root === "string") {
    await realFolder(root).catch((cause) => {
      throw new PosternError("invalid_config", `workspace(): Option "root" is not a folder: ${root}`, { cause });
    });
  }
  const rule = nameRule(credentialFiles);

  async function rootOf({ principal, sessionId, runId }: WorkspaceCaller): Promise<string> {
    try {
      return await realFolder(typeof root === "string" ? root : await root({ principal, sessionId, runId }));
    } catch (err) {
      ctx.log.error({ err, principal, sessionId, runId }, "The workspace has no root folder for this caller.");
      throw refusal("The workspace has no root folder for this caller. The host's log has the cause.");
    }
  }

  return {
    rootOf,
    at: (call, path, access, work) =>
      reportingAs(path, async () => {
        const [realRoot, ...privatePaths] = await Promise.all([rootOf(call), ...ctx.privatePaths.map(realLocation)]);
        const confinement = new Confinement(realRoot, privatePaths, rule);
        return work(await confinement.resolve(path, access), confinement);
      }),
  };
}

async function realFolder(path: string): Promise<string> {
  const [real, stats] = await Promise.all([realpath(path), stat(path)]);
  if (!stats.isDirectory()) throw new Error(`${path} is not a folder.`);
  return real;
}
