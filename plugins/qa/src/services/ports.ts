import { PosternError } from "@postern/protocol";
import getPort from "get-port";

export interface PortOptions {
  preferred?: number | undefined;
  /** Use `preferred` without looking, as when a person has chosen it. */
  pinned?: boolean | undefined;
}

/** A port that was given out lately counts as taken, so two services never get the same one. */
export async function choosePort({ preferred, pinned }: PortOptions = {}): Promise<number> {
  if (preferred === undefined && !pinned) return getPort({ host: "127.0.0.1" });
  if (preferred === undefined || !Number.isInteger(preferred) || preferred < 1 || preferred > 65_535) {
    throw new PosternError("invalid_input", `The preferred port must be from 1 to 65535, not ${preferred}.`);
  }
  return pinned ? preferred : getPort({ port: preferred, host: "127.0.0.1" });
}
