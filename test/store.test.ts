// POSTERN_CLUSTER_SERVERS=3 runs the contract on three replicas.
import { pino } from "pino";
import { afterAll, describe } from "vitest";
import { openSqliteStore } from "../kernel/src/store/sqlite.ts";
import { openClusterStore } from "../plugins/nats/src/cluster/store.ts";
import { settingsFrom } from "../plugins/nats/src/options.ts";
import { startServers } from "./fixtures/cluster-servers.ts";
import { tempFolder } from "./kit.ts";
import { storeContract } from "./store-contract.ts";

const sqlite = {
  name: "SQLite",
  newPlace() {
    const folder = tempFolder();
    return () => openSqliteStore(folder);
  },
};

const cluster = await startServers(Number(process.env.POSTERN_CLUSTER_SERVERS ?? 1));
afterAll(cluster.stop);
let places = 0;

const jetStream = {
  name: "JetStream",
  newPlace() {
    const settings = settingsFrom({ servers: cluster.urls, prefix: `place${places++}`, cluster: true });
    // The suite's events are no real ones, so they cannot be published.
    const context = { resumes: false, logger: () => pino({ level: "error" }) };
    return () => openClusterStore(settings, context, { publishes: false });
  },
};

describe.each([sqlite, jetStream])("$name", storeContract);
