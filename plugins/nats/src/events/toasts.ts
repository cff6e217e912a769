import type { NatsConnection } from "@nats-io/transport-node";
import type { PluginContext, Toast } from "@postern/kernel";
import type { Subjects } from "@postern/protocol/bus";
import { pack } from "../wire/parts.ts";

export async function sendToast(nc: NatsConnection, subjects: Subjects, toast: Toast): Promise<void> {
  const { data, headers } = await pack(nc, subjects.shelf("toasts"), JSON.stringify(toast));
  nc.publish(subjects.toasts(toast.sessionId), data, { headers });
}

/** Sends this kernel's toasts until the signal aborts. */
export async function sendToasts(
  { kernel }: PluginContext,
  nc: NatsConnection,
  subjects: Subjects,
  signal: AbortSignal,
): Promise<void> {
  for await (const toast of kernel.events.follow({ channel: "toast", signal })) {
    await sendToast(nc, subjects, toast as Toast);
  }
}
