export type {
  BusOptions,
  BusUser,
  ClusterOptions,
  LocalServer,
  LocalServerOptions,
  NatsOptions,
  NatsPlugin,
  Role,
  StreamOptions,
} from "../plugins/nats/src/index.ts";
export { accountsConfig, nats, startLocalServer } from "../plugins/nats/src/index.ts";
