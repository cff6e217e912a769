import { setImmediate as nextTurn } from "node:timers/promises";
import type { Catalog } from "../catalog/catalog.ts";
import type { Tool } from "../catalog/tool.ts";
import { Database } from "../store/database.ts";
import { openSqlite } from "../store/node-sqlite.ts";
import { isStopWord, wordsOf } from "./words.ts";

const TOOLS_PER_TURN = 100;
const MAX_INDEXED_CHARS = 4000;
/** Ranking costs about a microsecond a match. Past this many, words that most tools share are left out. */
const MAX_MATCHES = 1500;
const MAX_QUERY_WORDS = 32;

/** BM25 over tools' names and descriptions, with stemming, in SQLite's FTS5. It is built on the first search. */
export class SearchIndex {
  readonly #catalog: Catalog;
  readonly #db = new Database(openSqlite(":memory:"));
  readonly #rows = new Map<Tool, number>();
  readonly #tools = new Map<number, Tool>();
  /** How many tools have each word. */
  readonly #counts = new Map<string, number>();
  #lastRow = 0;
  #version = -1;
  #updating: Promise<void> | undefined;

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    this.#db.run(`CREATE VIRTUAL TABLE tools USING fts5(name, description, content = '', contentless_delete = 1,
      tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'")`);
  }

  /** Best first, from among the `visible`. */
  async search(query: string, visible: ReadonlyMap<string, Tool>, limit: number): Promise<Tool[]> {
    while (this.#version !== this.#catalog.version) {
      this.#updating ??= this.#update().finally(() => {
        this.#updating = undefined;
      });
      await this.#updating;
    }
    const exact = visible.get(query.trim());
    const found = new Set(exact && [exact]);
    const fetched = visible.size < this.#rows.size ? -1 : limit;
    for (const expression of this.#expressions(query)) {
      const sql = "SELECT rowid FROM tools WHERE tools MATCH ? ORDER BY bm25(tools, 2, 1), rowid LIMIT ?";
      for (const { rowid } of this.#db.all<{ rowid: number }>(sql, expression, fetched)) {
        const tool = this.#tools.get(rowid) as Tool;
        if (visible.get(tool.name) === tool && found.size < limit) found.add(tool);
      }
      if (found.size >= limit) break;
    }
    return [...found];
  }

  /** What to match, from the most exact to the loosest. A later one is used only if there are too few results. */
  *#expressions(query: string): Iterable<string> {
    const all = [...new Set(wordsOf(query.slice(0, MAX_INDEXED_CHARS)))];
    const telling = all.filter((word) => !isStopWord(word));
    const count = (word: string): number => this.#counts.get(word) ?? 0;
    const words = (telling.length > 0 ? telling : all).sort((a, b) => count(a) - count(b));
    const unknown = words.filter((word) => count(word) === 0).slice(0, MAX_QUERY_WORDS);
    const known = words.filter((word) => count(word) > 0).slice(0, MAX_QUERY_WORDS);
    const join = (some: string[], operator: string, suffix = ""): string =>
      some.map((word) => `"${word}"${suffix}`).join(` ${operator} `);
    const rare = known.filter(
      (_, at) => known.slice(0, at + 1).reduce((sum, word) => sum + count(word), 0) <= MAX_MATCHES,
    );
    if (rare.length < known.length) {
      // In a large catalog few tools have all the words, and those that do are the best.
      yield join(known, "AND");
      if (rare.length > 0) yield join([...unknown, ...rare], "OR");
    }
    // An unknown word may still have the stem of a known one, or be the start of one.
    if (words.length > 0) yield join([...unknown, ...known], "OR");
    const starts = unknown.filter((word) => Buffer.byteLength(word) >= 3);
    if (starts.length > 0) yield join(starts, "OR", "*");
  }

  /** Adds and removes only what has changed, a little in each turn of the event loop. */
  async #update(): Promise<void> {
    const { tools, version } = this.#catalog;
    const removed = [...this.#rows.keys()].filter((tool) => tools.get(tool.name) !== tool);
    const changed = [...removed, ...[...tools.values()].filter((tool) => !this.#rows.has(tool))];
    for (let at = 0; at < changed.length; at += TOOLS_PER_TURN) {
      if (at > 0) await nextTurn();
      this.#db.write(false, () => {
        for (const tool of changed.slice(at, at + TOOLS_PER_TURN)) this.#toggle(tool);
      });
    }
    if (changed.length > TOOLS_PER_TURN) this.#db.run("INSERT INTO tools (tools) VALUES ('optimize')");
    this.#version = version;
  }

  #toggle(tool: Tool): void {
    const name = wordsOf(tool.name);
    const description = wordsOf(tool.handle.description.slice(0, MAX_INDEXED_CHARS)).filter(
      (word) => !isStopWord(word),
    );
    const row = this.#rows.get(tool);
    for (const word of new Set([...name, ...description])) {
      this.#counts.set(word, (this.#counts.get(word) ?? 0) + (row === undefined ? 1 : -1));
    }
    if (row === undefined) {
      const id = ++this.#lastRow;
      this.#db.run(
        "INSERT INTO tools (rowid, name, description) VALUES (?, ?, ?)",
        BigInt(id),
        name.join(" "),
        description.join(" "),
      );
      this.#rows.set(tool, id);
      this.#tools.set(id, tool);
    } else {
      this.#db.run("DELETE FROM tools WHERE rowid = ?", BigInt(row));
      this.#rows.delete(tool);
      this.#tools.delete(row);
    }
  }
}
