// What every implementation of kernel/src/store/port.ts must do.
import { describe, expect, onTestFinished, test } from "vitest";

const FAR_FUTURE = Date.now() + 86_400_000;
const BULK = "plugin:p";

/** A run's record at `position`. Every record has as many events as this one, unless `seq` is given. */
function record(id, position, { state = "running", principal = "ann", sessionId = "s1", ...fields } = {}) {
  const { eventCount = 1 } = fields;
  return {
    run: { id, principal, sessionId, state, goal: `As of ${position}` },
    position,
    seq: position * eventCount,
    journal: `["${id} journal ${position}"]`,
    events: `["${id} events ${position}"]`,
    eventCount,
    dueAt: undefined,
    lease: "none",
    sync: false,
    items: [],
    blobs: [],
    ...fields,
  };
}

/** `newPlace()` makes an empty place for one test, and gives a function that connects one more kernel's store to it. */
export function storeContract({ newPlace }) {
  async function connect() {
    const openStore = await newPlace();
    const open = async () => {
      const store = await openStore();
      const close = store.close.bind(store);
      let closing = null;
      store.close = () => (closing ??= close());
      onTestFinished(store.close);
      return store;
    };
    return { store: await open(), other: await open(), open };
  }
  const appendAll = async (store, ...records) => {
    for (const each of records) expect(await store.append(each)).toBe("ok");
  };
  const eventsIn = async (store, filter, after = 0) => {
    await store.catchUp();
    return (await store.events(filter, after, 100)).records.map(({ events }) => JSON.parse(events)[0]);
  };

  describe("logs", () => {
    test("are read from any position, also after reopening", async () => {
      const { store, open } = await connect();
      const records = [0, 1, 2].map((position) => record("a", position, { eventCount: 2, sync: position === 1 }));
      await appendAll(store, records[0], record("b", 0), records[1], records[2]);
      await store.close();
      const reopened = await open();
      for (const from of [0, 1, 3]) {
        const journals = records.slice(from).map(({ journal }) => journal);
        expect(await reopened.read("a", from)).toEqual({
          run: records[2].run,
          position: 3,
          seq: 6,
          journals,
          leased: false,
        });
      }
      expect(await reopened.run("a")).toEqual(records[2].run);
      expect([await reopened.read("none", 0), await reopened.run("none")]).toEqual([undefined, undefined]);
    });

    test("refuse an append at any other position, and keep no part of it", async () => {
      const { store } = await connect();
      await appendAll(store, record("a", 0));
      const extras = { items: [{ space: "s", key: "k", value: "v" }] };
      for (const wrong of [record("a", 0, extras), record("a", 2, extras), record("new", 1, extras)]) {
        expect(await store.append(wrong)).toBe("conflict");
      }
      expect(await store.get("s", "k")).toBeUndefined();
      expect(await eventsIn(store, {})).toEqual(["a events 0"]);
    });

    test("take one of several racing appends, and the appends of other runs beside it", async () => {
      const { store, other } = await connect();
      const racing = [store, other, store, other].map((each) => each.append(record("a", 0)));
      expect(await store.append(record("b", 0))).toBe("ok");
      expect((await Promise.all(racing)).sort()).toEqual(["conflict", "conflict", "conflict", "ok"]);
    });

    test("keep large records and any text as they were", async () => {
      const { store, other } = await connect();
      const journal = JSON.stringify(["é\u{1F600}\0\ud800".repeat(200_000)]);
      const id = "a run.with * odd > 'é' characters";
      await appendAll(store, record(id, 0, { journal, blobs: [{ hash: "h", text: journal }] }));
      expect((await other.read(id, 0)).journals[0] === journal).toBe(true);
      expect((await other.blob("h")) === journal).toBe(true);
      expect(await other.blob("none")).toBeUndefined();
    });

    test("are listed newest first, by owner and state, in pages", async () => {
      const { store } = await connect();
      await appendAll(store, record("a", 0), record("b", 0, { principal: "bob" }), record("c", 0, { sessionId: "s2" }));
      await appendAll(store, record("a", 1, { state: "done" }));
      const ids = async (filter, limit = 10) => (await store.runs(filter, limit)).map(({ id }) => id);
      expect(await ids({}, 2)).toEqual(["c", "b"]);
      expect(await ids({ before: "b" })).toEqual(["a"]);
      expect(await ids({ principal: "ann", sessionId: "s1" })).toEqual(["a"]);
      expect(await ids({ state: "running" })).toEqual(["c", "b"]);
    });

    test("are found by a kernel that starts thousands of records later", async () => {
      const { store, open } = await connect();
      const ids = Array.from({ length: 2400 }, (_, n) => `r${n}`);
      const open0 = { dueAt: 0, sessionId: "long", items: [{ space: "s", key: "k", value: "v" }] };
      const done = (n) => ({ state: n % 1000 === 7 ? "failed" : "done", sessionId: `s${n % 3}` });
      for (let position = 0; position < 40; position++) {
        await appendAll(store, record("long", position, open0));
        const some = ids.slice(position * 60, position * 60 + 60);
        await Promise.all(some.map((id) => store.append(record(id, 0, done(Number(id.slice(1)))))));
      }
      await store.prune(0, 1);
      await store.close();
      const late = await open();
      expect([await late.claimable(Date.now()), await late.get("s", "k")]).toEqual([["long"], "v"]);
      const journals = Array.from({ length: 37 }, (_, n) => `["long journal ${n + 3}"]`);
      expect((await late.read("long", 3)).journals).toEqual(journals);
      const all = Array.from({ length: 40 }, (_, n) => `long events ${n}`);
      for (const filter of [{ runId: "long" }, { sessionId: "long" }])
        expect(await eventsIn(late, filter)).toEqual(all);
      const seen = [];
      for (let page = { through: 0, records: Array(300) }; page.records.length === 300;) {
        page = await late.events({ sessionId: "s1" }, page.through, 300);
        seen.push(...page.records.map(({ runId }) => runId));
      }
      expect(seen).toEqual(ids.filter((_, n) => n % 3 === 1));
      const listed = async (filter, limit) => (await late.runs(filter, limit)).map(({ id }) => id);
      expect(await listed({ state: "failed" }, 5)).toEqual(["r2007", "r1007", "r7"]);
      expect(await listed({ before: "r2" }, 5)).toEqual(["r1", "r0", "long"]);
    });

    test("tell a watcher where another kernel has appended", async () => {
      const { store, other } = await connect();
      const told = new Set();
      store.watch((runIds) => {
        for (const runId of runIds) told.add(runId);
      });
      await appendAll(other, record("a", 0), record("b", 0, { eventCount: 0, events: "[]" }));
      await expect.poll(() => told, { timeout: 10_000 }).toEqual(new Set(["a", "b"]));
    });
  });

  describe("events", () => {
    test("come in commit order, each with a cursor of its own", async () => {
      const { store, other } = await connect();
      await appendAll(store, record("a", 0, { eventCount: 3 }));
      await appendAll(other, record("b", 0, { eventCount: 0, events: "[]" }), record("a", 1, { eventCount: 3 }));
      await store.catchUp();
      const { records, through } = await store.events({}, 0, 10);
      const origin = { runId: "a", principal: "ann", sessionId: "s1" };
      expect(records).toMatchObject([1, 4].map((seq) => ({ ...origin, seq })));
      expect(records[1].cursor).toBeGreaterThanOrEqual(records[0].cursor + 3);
      expect(through).toBeGreaterThanOrEqual(records[1].cursor + 2);
      expect(await eventsIn(store, {}, records[0].cursor + 1)).toEqual(["a events 0", "a events 1"]);
      expect(await eventsIn(store, {}, records[0].cursor + 2)).toEqual(["a events 1"]);
      expect(await eventsIn(store, {}, await store.lastCursor())).toEqual([]);
    });

    test("are filtered by every part of the filter", async () => {
      const { store } = await connect();
      await appendAll(store, record("a", 0), record("b", 0, { principal: "bob" }), record("c", 0, { sessionId: "s2" }));
      expect(await eventsIn(store, { runId: "b" })).toEqual(["b events 0"]);
      expect(await eventsIn(store, { sessionId: "s1" })).toEqual(["a events 0", "b events 0"]);
      expect(await eventsIn(store, { principal: "ann" })).toEqual(["a events 0", "c events 0"]);
      expect(await eventsIn(store, { runId: "c", sessionId: "s1" })).toEqual([]);
      await appendAll(store, record("d", 0, { sessionId: "\ufffd" }));
      expect(await eventsIn(store, { sessionId: "\ud800" })).toEqual([]);
      expect(await store.runs({ sessionId: "\ud800" }, 10)).toEqual([]);
    });

    test("are paged by `through` with none skipped, also those that come later", async () => {
      const { store } = await connect();
      const seen = [];
      let through = 0;
      for (let position = 0; position < 12; position++) {
        if (position < 9) await appendAll(store, record("a", position), record("b", position));
        if (position % 4 !== 3 && position < 9) continue;
        await store.catchUp();
        const page = await store.events({ runId: "a" }, through, 2);
        seen.push(...page.records.map(({ seq }) => seq));
        through = page.through;
      }
      expect(seen).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    });
  });

  describe("leases", () => {
    const held = { lease: "hold", dueAt: 0 };

    test("fence other drivers, and let anyone append", async () => {
      const { store, other } = await connect();
      await appendAll(store, record("a", 0, held));
      expect([await other.claim("a"), await store.claim("a")]).toEqual([false, true]);
      expect(await other.append(record("a", 1, held))).toBe("fenced");
      expect(await other.append(record("a", 1, { lease: "release" }))).toBe("fenced");
      await other.release("a");
      await appendAll(other, record("a", 1, { dueAt: 0 }));
      expect(await other.claimable(Date.now())).toEqual([]);
      await appendAll(store, record("a", 2, held));
      expect(store.holds("a")).toBe(true);
      expect([(await store.read("a", 3)).leased, (await other.read("a", 3)).leased]).toEqual([true, false]);
    });

    test.each([
      ["with a record", (store) => store.append(record("a", 1, { lease: "release", dueAt: 0 }))],
      ["by itself", (store) => store.release("a")],
      ["on close", (store) => store.close()],
    ])("are given up %s", async (_, giveUp) => {
      const { store, other } = await connect();
      await appendAll(store, record("a", 0, held));
      await giveUp(store);
      expect(await other.claimable(Date.now())).toEqual(["a"]);
      expect(await other.claim("a")).toBe(true);
    });

    test("go to one of two claimants, and the former holder is fenced", async () => {
      const { store, other, open } = await connect();
      const third = await open();
      await appendAll(store, record("a", 0, held));
      await store.release("a");
      expect((await Promise.all([other.claim("a"), third.claim("a")])).sort()).toEqual([false, true]);
      expect(await store.append(record("a", 1, held))).toBe("fenced");
      expect(await store.claim("none")).toBe(false);
    });

    test("are offered only for runs that are due", async () => {
      const { store } = await connect();
      await appendAll(store, record("soon", 0, { dueAt: 100 }), record("late", 0, { dueAt: 200 }));
      await appendAll(store, record("never", 0, { dueAt: 0 }), record("never", 1));
      expect([await store.claimable(99), await store.claimable(100)]).toEqual([[], ["soon"]]);
    });
  });

  test("items change with a record, in the order given", async () => {
    const { store, other } = await connect();
    const item = (key, value) => ({ space: "s", key, value, runId: "a" });
    await appendAll(store, record("a", 0, { items: [item("gone", "1"), item("kept", "2"), item("gone")] }));
    expect(await other.list("s", {})).toEqual([{ key: "kept", value: "2" }]);
    expect([await other.put(item("kept")), await store.get("s", "kept")]).toEqual([true, undefined]);
  });

  describe.each(["s", BULK])("items in the space %s", (space) => {
    const item = (key, value, runId) => ({ space, key, value, runId });

    test("are put, replaced and removed within their space", async () => {
      const { store, other } = await connect();
      expect([await store.put(item("k", "1")), await store.put(item("k", ""))]).toEqual([false, true]);
      expect([await other.get(space, "k"), await other.get(`${space}t`, "k")]).toEqual(["", undefined]);
      expect([await store.put(item("k")), await store.put(item("k"))]).toEqual([true, false]);
    });

    test("are added once, and every racer learns the same value", async () => {
      const { store, other } = await connect();
      const values = await Promise.all([store.add(item("k", "1")), other.add(item("k", "2"))]);
      expect(values).toEqual(Array(2).fill(await store.get(space, "k")));
    });

    test("are removed by one of two racers", async () => {
      const { store, other } = await connect();
      await store.put(item("k", "1"));
      expect((await Promise.all([store.put(item("k")), other.put(item("k"))])).sort()).toEqual([false, true]);
    });

    test("keep large values and any key as they were", async () => {
      const { store, other } = await connect();
      const key = `a//b:* > .é/${"x/".repeat(400)}`;
      for (const value of ["é\n".repeat(700_000), "small", "\u{1F600}".repeat(400_000)]) {
        await store.put(item(key, value));
        expect((await other.get(space, key)) === value).toBe(true);
      }
      for (const prefix of ["a", "a/", "a//b:*", key]) {
        expect((await other.list(space, { prefix })).map((found) => found.key)).toEqual([key]);
      }
    });

    test("are listed oldest first, by run and by a literal prefix", async () => {
      const { store } = await connect();
      const keys = ["a%z", "a%\u{1F600}", "A%", "ab", "a%"];
      for (const key of keys) await store.put(item(key, "v", key === "ab" ? "run" : undefined));
      const listed = async (filter) => (await store.list(space, filter)).map(({ key }) => key);
      expect(await listed({ prefix: "" })).toEqual(keys);
      expect(await listed({ prefix: "a%" })).toEqual(["a%z", "a%\u{1F600}", "a%"]);
      expect(await listed({ runId: "run" })).toEqual(["ab"]);
    });

    test("are listed by a literal part of their value", async () => {
      const { store } = await connect();
      const values = ['"é%"', '{"by":"é%"}', '"É%"', '"éa"'];
      for (const [index, value] of values.entries()) await store.put(item(`${index}`, value));
      expect((await store.list(space, { containing: '"é%"' })).map(({ value }) => value)).toEqual(values.slice(0, 2));
    });
  });

  describe("pruning", () => {
    const done = { state: "done" };

    test("takes only runs that finished before the time and are not due, up to the limit", async () => {
      const { store } = await connect();
      await appendAll(store, record("done", 0, done), record("failed", 0, { state: "failed" }));
      await appendAll(store, record("blocked", 0, { state: "blocked" }), record("due", 0, { ...done, dueAt: 0 }));
      await appendAll(store, record("reopened", 0, done), record("reopened", 1));
      expect(await store.prune(Date.now() - 60_000, 10)).toBe(0);
      for (const count of [1, 1, 0]) expect(await store.prune(FAR_FUTURE, 1)).toBe(count);
      expect((await store.runs({}, 10)).map(({ id }) => id)).toEqual(["reopened", "due", "blocked"]);
    });

    test("takes a run's events, items and blobs, except what others still need", async () => {
      const { store } = await connect();
      const [own, shared] = ["own", "shared"].map((hash) => ({ hash, text: hash }));
      const items = [
        { space: "s", key: "of the run", value: "v", runId: "old" },
        { space: "s", key: "of nobody", value: "v" },
      ];
      await appendAll(store, record("old", 0, { ...done, items, blobs: [own, shared] }));
      await appendAll(store, record("live", 0, { blobs: [shared] }));
      for (const runId of ["old", "live", undefined])
        await store.put({ space: BULK, key: `${runId}`, value: "v", runId });
      await store.prune(FAR_FUTURE, 10);
      expect(await eventsIn(store, {})).toEqual(["live events 0"]);
      expect(await store.list(BULK, {})).toMatchObject([{ key: "live" }, { key: "undefined" }]);
      expect(await store.list("s", {})).toMatchObject([{ key: "of nobody" }]);
      expect([await store.blob("own"), await store.blob("shared")]).toEqual([undefined, "shared"]);
    });

    test("leaves a run while an item in the given space keeps it", async () => {
      const { store } = await connect();
      const item = { space: "keeps", key: "k", runId: "a" };
      await appendAll(store, record("a", 0, { ...done, items: [{ ...item, value: "v" }] }));
      expect(await store.prune(FAR_FUTURE, 10, "keeps")).toBe(0);
      await store.put(item);
      expect(await store.prune(FAR_FUTURE, 10, "keeps")).toBe(1);
    });

    test("never lets a cursor be given out twice, and leaves the id free for a new run", async () => {
      const { store, other } = await connect();
      await appendAll(store, record("a", 0, { ...done, eventCount: 5 }));
      const cursor = await store.lastCursor();
      await store.prune(FAR_FUTURE, 10);
      await appendAll(other, record("a", 0));
      expect(await eventsIn(store, {}, cursor)).toEqual(["a events 0"]);
      expect((await store.read("a", 0)).journals).toHaveLength(1);
    });
  });
}
