import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { familyOf, rssMb } from "../bench/harness/process-tree.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);

function entriesOf(pid, folder) {
  try {
    return readdirSync(`/proc/${pid}/${folder}`).length;
  } catch {
    return 0; // A sandbox that is being replaced.
  }
}

function rowsIn(dataDir) {
  const database = new DatabaseSync(join(dataDir, "postern.db"), { readOnly: true, timeout: 10_000 });
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const rows = sum(tables.map(({ name }) => database.prepare(`SELECT count(*) AS n FROM "${name}"`).get().n));
  database.close();
  return rows;
}

/** What a resting host and its sandbox hold, as seen from outside. */
export function sample(pid, dataDir) {
  const family = familyOf(pid);
  return {
    hostMb: Math.round(rssMb([pid])),
    sandboxMb: Math.round(rssMb(family.slice(1))),
    descriptors: sum(family.map((member) => entriesOf(member, "fd"))),
    threads: sum(family.map((member) => entriesOf(member, "task"))),
    processes: family.length,
    diskMb: Math.round(sum(readdirSync(dataDir).map((file) => statSync(join(dataDir, file)).size)) / 2 ** 20),
    rows: rowsIn(dataDir),
    sandboxPid: family[1],
  };
}
