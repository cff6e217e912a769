import type { Kernel } from "@postern/kernel";
import type { EndpointName, RequestOf, ValueOf } from "@postern/protocol/bus";

/** `principal` is the one that the subject names. Requests are valid by now, so they hold no other fields. */
export type Handlers = {
  [Name in EndpointName]: (request: RequestOf<Name>, principal: string) => Promise<ValueOf<Name>>;
};

const BY = "nats";

export function handlersFor(kernel: Kernel): Handlers {
  const { approvals, runs } = kernel;
  /** The kernel checks only the parts of an owner that it is given, so it is always given both. */
  const owned = <T extends { sessionId?: string }>(request: T, principal: string): T & { principal: string } => ({
    sessionId: "default",
    ...request,
    principal,
  });
  return {
    exec: (request, principal) => kernel.exec(owned(request, principal)),
    wait: (request, principal) => kernel.wait(owned(request, principal)),
    cancel: (request, principal) => kernel.cancel(owned(request, principal)),
    "approvals.list": (filter) => approvals.pending(filter),
    "approvals.decide": ({ id, decision, ...options }) => approvals.decide(id, decision, { by: BY, ...options }),
    "approvals.decide-many": ({ ids, decision, ...options }) =>
      approvals.decideMany(ids, decision, { by: BY, ...options }),
    "approvals.unresolved": (filter) => approvals.unresolved(filter),
    async "approvals.resolve"({ callId, principal, sessionId, ...resolution }) {
      await approvals.resolve(callId, { by: BY, ...resolution }, { principal, sessionId });
      return null;
    },
    "approvals.grants": (filter) => approvals.grants(filter),
    "approvals.revoke": ({ id }) => approvals.revoke(id),
    "runs.list": (filter) => runs.list(filter),
    "runs.get": async ({ runId }) => (await runs.get(runId)) ?? null,
  };
}
