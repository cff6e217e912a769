import { BASELINE_IDS } from "../scenarios/standard.ts";
import type { Lane } from "../types.ts";
import { clientDriver } from "./driver.ts";

const common = {
  alwaysOn: ["canary"],
  profiles: { baseline: BASELINE_IDS, threads: ["top-level-reply-shape", "thread-follow-up", "thread-isolation"] },
} as const;

const gatewayLane: Lane = {
  ...common,
  name: "gateway",
  description: "chat over the WebSocket gateway",
  credentials: {
    sources: {
      generated: () => ({}),
      env() {
        const token = process.env.POSTERN_QA_TOKEN;
        if (!token) throw new Error("Set POSTERN_QA_TOKEN to the token that the gateway should demand.");
        return { token };
      },
    },
    roles: ["default", "qa"],
  },
  async start(qa) {
    const surface = qa.settings.credentialRole;
    const gateway = await qa.startGateway({ surface, token: qa.credentials.token });
    qa.log(`The gateway is on ${gateway.url}, and the driver is its surface "${surface}".`);
    return clientDriver(qa, gateway, { url: gateway.url, token: qa.credentials.token ?? gateway.token });
  },
};

const natsLane: Lane = {
  ...common,
  name: "nats",
  description: "chat over NATS, on a nats-server of its own",
  async start(qa) {
    const [{ startLocalServer }, { natsChatTransport }] = await Promise.all([
      import("@postern/nats"),
      import("@postern/nats/client"),
    ]);
    const server = await startLocalServer({ folder: qa.tempFolder(), onProblem: qa.log });
    qa.defer("nats-server", () => server.stop());
    for (const url of Object.values(server.urls)) qa.conceal(new URL(url).password);
    qa.log(`NATS is on ${server.url} (process ${server.pid}).`);
    const gateway = await qa.startGateway({ nats: { servers: server.urls.kernel } });
    return clientDriver(qa, gateway, { transport: natsChatTransport({ servers: server.urls.surface }) });
  },
};

export const builtInLanes: readonly Lane[] = [gatewayLane, natsLane];
