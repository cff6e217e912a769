// The right answers, in SQL over the records. They share no logic with the service, the scripts or the plans.
import { DatabaseSync } from "node:sqlite";
import type { Answer } from "../../suite.ts";
import type { Ledger } from "./data.ts";

export interface RightAnswers {
  revenue: Answer;
  topCustomers: Answer;
  hold: Answer;
  /** The orders that the bulk change must reach. */
  heldIds: string[];
}

export function rightAnswers(ledger: Ledger): RightAnswers {
  const database = new DatabaseSync(":memory:");
  const rows = (sql: string): Answer[] =>
    database
      .prepare(sql)
      .all()
      .map((row) => ({ ...row }));
  try {
    for (const [table, records] of Object.entries(ledger)) {
      const columns = Object.keys(records[0]).map((column) => `value ->> '${column}' AS ${column}`);
      database.prepare(`CREATE TABLE ${table} AS SELECT ${columns} FROM json_each(?)`).run(JSON.stringify(records));
    }
    const joined = "FROM orders JOIN customers ON customers.id = customerId";
    const toHold = `${joined} WHERE status = 'pending' AND standing = 'overdue'`;
    const [revenue = {}] = rows(`
      SELECT count(*) AS orders, sum(totalCents) AS totalCents,
        (SELECT strftime('%Y-%m', placedOn) AS month FROM orders WHERE status = 'delivered'
          GROUP BY month ORDER BY sum(totalCents) DESC, month LIMIT 1) AS bestMonth
      FROM orders WHERE status = 'delivered'`);
    const top = rows(`
      SELECT name, sum(totalCents) AS totalCents ${joined} WHERE status = 'delivered' AND region = 'north'
      GROUP BY customerId ORDER BY 2 DESC, customerId LIMIT 3`);
    const [hold = {}] = rows(`SELECT count(*) AS held, total(totalCents) AS totalCents ${toHold}`);
    const heldIds = rows(`SELECT orders.id ${toHold}`).map(({ id }) => id as string);
    return { revenue, topCustomers: { top }, hold, heldIds };
  } finally {
    database.close();
  }
}
