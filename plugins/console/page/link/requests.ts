import { messageOf } from "@postern/protocol";
import { useEffect, useState } from "preact/hooks";
import type { Requests } from "../../src/requests.ts";
import { reconnections } from "./feed.ts";
import { signOut, token } from "./token.ts";

type Params<Name extends keyof Requests> = Parameters<Requests[Name]["answer"]>[0];
export type Reply<Name extends keyof Requests> = Awaited<ReturnType<Requests[Name]["answer"]>>;

export async function request<Name extends keyof Requests>(name: Name, params: Params<Name>): Promise<Reply<Name>> {
  const response = await fetch(`console/api/${name}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token.peek()}`, "content-type": "application/json" },
    body: JSON.stringify(params),
  }).catch((cause: unknown) => {
    throw new Error("The server cannot be reached.", { cause });
  });
  if (response.status === 401 || response.status === 403) signOut({ refused: true });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error?.message ?? `The server answered ${response.status}.`);
  return reply.value;
}

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** Asks again when `params` or `version` change and after a lost connection, and shows no reply that was for other params. */
export function useReply<Name extends keyof Requests>(
  name: Name,
  params: Params<Name> | undefined,
  version?: unknown,
): Loaded<Reply<Name>> {
  const key = JSON.stringify(params);
  const [loaded, setLoaded] = useState<Loaded<Reply<Name>> & { key?: string }>({});
  useEffect(() => {
    if (params === undefined) return;
    let wanted = true;
    request(name, params).then(
      (value) => wanted && setLoaded({ key, value }),
      (error) => wanted && setLoaded({ key, error: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key, version, reconnections.value]);
  return loaded.key === key ? loaded : {};
}
