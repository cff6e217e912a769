import { PosternError } from "@postern/protocol";
import type { Logger } from "pino";
import type { Settings } from "../options.ts";
import type { Store } from "./port.ts";
import { openSqliteStore } from "./sqlite.ts";

/** The store that a plugin brings, or else the data folder's. */
export function openStore({ plugins, dataDir, limits, resume }: Settings, logger: () => Logger): Promise<Store> {
  const [owner, rival] = plugins.filter((plugin) => plugin?.openStore !== undefined);
  if (rival !== undefined)
    throw new PosternError("invalid_config", `Plugins "${owner?.id}" and "${rival.id}" both bring a store. Keep one.`);
  return owner?.openStore?.({ dataDir, limits, resumes: resume, logger }) ?? openSqliteStore(dataDir);
}
