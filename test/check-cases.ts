// One script a line. Each follows PRELUDE, whose write sets off the check.
export const PRELUDE = `const order = await Shop.getOrder({ id: "1" }), user = await Shop.getUser({ id: "1" });
const page = await Shop.listOrders(), { orders } = page, raw = await Shop.getRaw(), branch = await Shop.getStore(); await Shop.touch();
`;

const lines = ({ raw: [text] }) =>
  text
    .replaceAll("´", "`")
    .replaceAll("§", "$")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("//"));

/** They run to the end, though `tsc` would refuse most. */
export const SOUND = lines`
// Tests of what exists
if (order.gift) return order.gift.note; return 1;
return order.gift?.note ?? order.coupon ?? "none";
return order?.totl;
return order.id ?? order.ID;
return typeof order.discount === "number" ? order.discount.toFixed(2) : 0;
return "gift" in order ? order.gift.note : null;
return Object.hasOwn(order, "gift") ? order.gift : order.hasOwnProperty("wrap") && order.wrap;
const gift = order.gift; return gift ? gift.note : null;
const { gift = "none", coupon } = order; return [gift, coupon || 0];
const { password, ...rest } = order; return rest;
return orders.filter((o) => o.flagged).length + orders.filter((o) => !o.archived && o.vip).length;
return orders.map((o) => o.coupon).filter(Boolean);
return [order.note, order.comment].find(Boolean) ?? null;
if (order.error) throw new Error(order.message); return 1;
if (order.success === false || order.state === "failed") throw new Error("no"); return 1;
if (!order.error) return 1; throw new Error(order.message);
return page.orders ? page.orders : page.order;
if (page.orders) return page.orders.length; return page.items.length;
return Array.isArray(page) ? page.map((o) => o.id) : page.orders.length;
return order.gift !== undefined && order.gift != null ? order.gift.note : 0;
const show = (value) => value ?? "-"; return show(order.comment);
function giftOf(o) { return o.gift; } return giftOf(order) ?? null;
return { ...order, ...order.overrides };
const rows = orders.map((o) => ({ g: o.gift })); return rows.filter((row) => row.g);
if (typeof fetch === "function") await fetch("x"); return typeof process === "undefined" ? 0 : process.pid;
if (typeof window !== "undefined") document.title = "x"; return 1;
if (Shop.refund) await Shop.refund({}); await Shop.restock?.(); return "audit" in Shop;
if ((await tools.search("refund")).some(({ name }) => name === "refund")) await tools.call("refund", {}); return 1;
const found = await tools.search("zzz"); if (found.length > 0) await tools.zzz({}); return 1;
return order.status === "canceled" || order.status === "cancelled" || order.status === "refunded";
return user.note ?? "";
if (user.note) return user.note.x; return 1;
return order.notes?.x;
const x = order.total > 0 && order.gift; return x ? 1 : 0;
const isGift = () => order.gift; return isGift() ? 1 : 0;
void order.wrap; order.card; return (Number(order.discount) || 0) + (+order.fee || 0);
// Objects that grow, and variables that change kind
order.tax = 2; return order.tax + order.total;
order.totals = [1]; return order.totals.length;
for (const o of orders) o.rank ??= 1; return orders.map((o) => o.rank + 1);
Object.assign(order, { tax: 2 }); return order.tax.toFixed(1);
Object.assign(order, raw); return order.rows.length;
const copy = Object.assign({}, order, { tax: 2 }); return copy.tax + copy.total;
for (const key of ["tax", "fee"]) order[key] = 1; return order.tax + order.fee;
const put = (o, key) => { o[´§{key}_sum´] = 1; }; put(order, "tax"); return order.tax_sum + 1;
function tag(o) { o.label = "x"; } tag(order); return order.label.length;
Object.defineProperty(order, "tax", { value: 1 }); return order.tax + 1;
[order.tax, order.fee] = [1, 2]; return order.tax + order.fee;
const out = {}; out.count = 1; out[order.status] = 2; return out.count + out.pending;
const counts = { pending: 0 }; counts.other = 1; counts[raw.label] = 1; return counts.a + counts.other;
let it = order; it = user; return it.email.length;
let it = order; it = { ...order, tax: 1 }; return it.tax + 1;
let it = page; it = it.orders; return it.length;
let it = 0; it = "abc"; return it.toUpperCase();
let it = "a,b"; it = it.split(","); return it.splice(0, 1);
let it = 0; it += "px"; return it.length;
let it = ""; [it] = [[1]]; return it.map(String);
let best = null; orders.forEach((o) => { best = o; }); return best.total;
let it; it = order; (() => { it = user; })(); return it.email.length;
var it = order; var it = user; return it.email.length;
let it = order; for (it of [user]) return it.email.length;
const list = [order]; list.push(user); return list[1].email.length;
const list = []; list.push(order); [user].forEach((u) => list.push(u)); return list[1].email.length;
const add = (list) => list.push({ tax: 1 }); add(orders); return orders.at(-1).tax + 1;
orders[0] = { tax: 1 }; return orders[0].tax + 1;
orders.forEach((o, i, all) => { all[i] = o.id; }); return orders[0].toUpperCase();
return orders.concat([user]).at(-1).email.length;
const seen = new Map([["a", order]]); seen.set("b", user); return seen.get("b").email.length;
order.items = order.items.length; return order.items.toFixed(0);
order.status = "canceled"; return order.status === "canceled";
const it = raw.label ? { ...order, tax: 1 } : order; return it.tax + 1;
const extra = { tax: 1 }, it = raw.label ? { ...order, ...extra } : order; return it.tax + 1;
const it = raw.label ? order : await Shop.getSummary({ id: "1" }); return it.total + 1;
return [await Shop.getSummary({ id: "1" }), order][1].total + 1;
return orders.reduce((a, b) => ({ sum: a.total + b.total })).sum + 1;
return orders.reduce((all, o) => all.concat(o.items), []).map((item) => item.price + 1);
return orders.reduce((by, o) => ({ ...by, [o.status]: 1 }), {}).pending + 1;
return orders.reduce((best, o) => (best && best.total > o.total ? best : o), 0).total + 1;
function size(it = 0) { return it.length + 1; } return size("ab");
function label({ it = "" }, base = order) { return it.toFixed(1) + base.email; } return label({ it: 1 }, user);
const grid = Array(2).fill(0); grid[0] = [1]; return grid[0].length;
const pairs = orders.map((o) => [o.id, o.items]); return pairs.map(([id, items]) => id.trim() + items.map(String));
const stats = { list: [], best: null }; stats.list.push(order); stats.best = user; return stats.list[0].id + stats.best.email;
Array.prototype.sum = function () { return this.length; }; return orders.sum();
class Tally { n = 0; add() { this.m = 1; return this; } } return new Tally().add().m + 1;
const error = new Error("x"); error.detail = 1; return error.code ?? error.detail;
globalThis.shared = 1; total = 2; return shared + total;
Object.assign(globalThis, { helper: () => 1 }); return helper();
return eval("var late = 1; late") + 1;
with (order) { return total; }
return orders.flatMap((o) => (o.id === "1" ? o.items : o)).at(-1).total + 1;
return new Map([["a", order], ["b", user]]).get("b").email.length + Array.of(order, user)[1].name;
return new Proxy(order, { get: () => 1 }).anything + 1;
orders.push.apply(orders, [user]); return orders.at(-1).email.length;
const list = []; list[raw.label] = "x"; return list.a.length;
page.orders = orders.map((o) => ({ key: o.id })); return page.orders[0].key.length;
const mixin = { file() { return this.files.length; } }; return mixin.file.call({ ...JSON.parse('{"files":[]}') });
const state = { value: 0 }; const set = (s, v) => { s.value = v; }; set(state, "abc"); return state.value.toUpperCase();
class L extends Array { sum() { return 1; } } return L.from([1]).sum();
// Functions that return several shapes, or are replaced
function load(kind) { if (kind === "user") return user; return order; } return load("user").email.length + load("order").total;
function f(x) { if (x) return { count: 1 }; const big = { count: 1, counts: [1] }; return big; } return f(false).counts.length;
function f(n) { switch (n) { case 1: return "one"; case 2: return [1, 2]; default: return { n }; } } return f(1).toUpperCase() + f(2).join() + f(3).n;
function rich(more) { if (!more) return order; return Object.assign({}, order, { tax: 1 }); } return rich(true).tax + 1;
function f() { return order; } function f() { return user; } return f().email.length;
function f(o) { return o.totl; } function f(o) { return o.total; } return f(order);
function f() { return 1; } f = () => "abc"; return f().toUpperCase();
// Unions, open schemas and results that are not held to one
return order.payment.last4 + String(order.payment.balance);
return order.payment.kind === "card" ? order.payment.last4 : order.payment.balance;
return order.items[0].options.color.length + order.items[0].options["size"];
return user.plan.tier;
return user.emails.length;
return { nickname: user.nickname, manager: branch.manager };
return user.name === "Bob" ? user.employer.name : null;
return (await Shop.getLegacy({ id: "1" })).totl.toFixed(0);
return raw.rows[0].totl + raw.label.length;
return JSON.parse(JSON.stringify(order)).anything;
return orders.find((o) => o.id === "1").total + order.note + page.next;
// Annotations that are wrong
const n: number = order.id; return n.length;
interface Wrong { totl: number } const it = order as unknown as Wrong; return (it as any).total;
function f(o: string): boolean { return o.total; } return f(order, 1, 2);
const it: Missing<Type> = user!; enum Kind { A } namespace N { export const a = 1; } return [it.name, Kind.A, N.a];
declare const absent: number; type Deep<T> = Deep<[T]>; return 1;
/** @type {number} */ const it = order; return it.total;
// Faults that are caught, or never reached
try { await fetch("x"); } catch { return order.total; }
try { return order.customer.name; } catch { return null; }
try { await Shop.cancel({ id: 1 }); } catch (error) { return error.code; }
try { await Shop.refund({}); } catch { return tools.call("refund").catch(() => 0); }
return Shop.cancel({ id: "1", reason: "bored" }).catch((error) => error.code);
return (await Promise.allSettled([Shop.cancel({}), Shop.getOrder("1")])).length;
const calls = [1].map((id) => Shop.getOrder({ id })); return (await Promise.allSettled(calls)).length;
const risky = () => order.customer.name; try { return risky(); } catch { return 0; }
async function attempt(f) { try { return await f(); } catch { return 0; } } return attempt(() => Shop.cancel({}));
async function main() { return 1; } main().catch((error) => { console.error(error); process.exit(1); });
try { text(1); } catch { process.exit(1); }
function unused() { return order.totl + missing; } return 1;
if (false) order.totl.x; return 1; order.totl.x;
const DRY_RUN = true; if (DRY_RUN) return "dry"; await Shop.refund({ id: "1" });
const DEBUG = false; if (DEBUG && order.total > 1) debug(order); return 1;
const MODE = "fast"; switch (MODE) { case "slow": await sleep(1); break; case "fast": return 1; }
const config = { dryRun: true }; if (config.dryRun) { text("dry"); } else { await Shop.refund({}); } return 1;
let verbose = false; if (verbose) console.log(order.totl); return 1;
const LIMIT = 0; if (LIMIT > 0) missing(); return 1;
if (0) missing(); while (false) missing(); for (; false; ) missing(); return 1;
if (order.total) { return 1; } else { return 2; } missing();
while (true) { return 1; } missing();
try { return 1; } finally { text("x"); } missing();
const helpers = { unused() { return missing; }, used() { return 1; } }; return helpers.used();
function fmt(o, kind) { return kind === "user" ? o.email : o.id; } return fmt(order, "order");
if (order.status === "refunded") return order.refund.id; return 1;
if (order.type === "gift") return order.recipient.name; return 1;
for (const x of order.refunds ?? []) text(x.amount, order.currency); return 1;
return [false && missing(), true || missing(), true ? 1 : missing()];
function a() { return b(); } function b() { return missing + a(); } return 1;
const OPTIONS = Object.freeze({ notify: false }), { notify } = OPTIONS; if (notify || OPTIONS.notify) await Shop.email({}); return 1;
async function run({ dryRun }) { if (!dryRun) await Shop.refund({}); } await run({ dryRun: true }); return 1;
let debug; const IDS = [], N = -1; if (debug || N > 0 || N == 2) missing(); for (const id of IDS) missing(id); return "a" ?? missing();
// Inputs
await Shop.notify({ to: [{ email: "a" }, { phone: "1", country: 1 }], at: new Date(0), extra: 1 });
await Shop.notify({ to: new Set([{ email: "a" }]), subject: new URL("https://example.com"), at: 1n });
await Shop.notify({ to: [], subject: order.note, at: undefined });
await Shop.cancel({ id: "1", reason: "duplicate", note: undefined, memo: order.note, other: raw.nothing });
let reason = "duplicate"; await Shop.cancel({ id: order.id, reason });
const base = { id: "1" }; await Shop.cancel({ ...base, reason: "unwanted" }); await Shop.cancel({ id: 1, ...base, ["reason"]: "unwanted" });
const input = { id: "1" }; input.reason = "unwanted"; await Shop.cancel(input);
const input = { id: 1, reason: "unwanted", x: 1 }; delete input.x; input.id = "1"; await Shop.cancel(input);
let id = 1; id = String(id); await Shop.getOrder({ id });
for (const id of ["1", 2]) if (typeof id === "string") await Shop.getOrder({ id });
await Shop.getOrder({ toJSON: () => ({ id: "1" }) }); await Shop.getOrder(new Map([["id", "1"]]));
await Shop.getOrder(...[{ id: "1" }]); await Shop.listOrders(undefined); await Shop.touch({}, "more");
await Shop.credit({ amount: "5" });
// The ways to a tool
return [(await Shop.byId(1)).total, (await Shop.get_order({ id: "1" })).id, (await Shop.old.find({ id: "1" })).id];
return [(await tools.get_order({ id: "1" })).total, (await tools.call("get_user", { id: "1" })).name];
return (await namespaces.shop.admin.find({ id: "1" })).total + namespaces.Shop.currency.length;
const name = "get" + "_user"; return (await tools.call(name, { id: "1" })).email + (await tools[name]({ id: "1" })).email + (await tools.get_order({ id: "1" })).id;
return (await tools.call(raw.nothing ?? "get_user", { id: "1" })).email + (await tools.get_order({ id: "1" })).id;
const { getOrder, admin } = Shop; return (await getOrder({ id: "1" })).total + (await admin["find"]({ id: "1" })).id;
{ const Shop = { mine: () => 1 }, text = 2, name = 3; return Shop.mine() + text + name; }
// The language and the guest
using held = null; const bytes = new Uint8Array(2); bytes[0] = 1; return [bytes.length, bytes.buffer.byteLength, bytes.subarray(1).toHex()];
return [Object.groupBy(orders, (o) => o.status).pending.length, new Set([1]).union(new Set([2])).size, " a".trimLeft().substr(0)];
return [new Map([[1, order]]).values().map((o) => o.id).toArray(), Iterator.from([1]).toArray(), await Array.fromAsync([1])];
return [new Map().getOrInsert(1, []).length, Uint8Array.fromHex("68").toBase64(), [...Iterator.concat([1], [2])]];
return [/(?<a>x)/.exec("x").groups.a, "x".match(/x/).index, RegExp.§1, escape("a"), Error.captureStackTrace({}), new Date(0).getYear()];
return [new Date(1) - new Date(0), "2" * 2, [] + 1, true + 1, parseInt(1.5), isNaN("a"), Math.max("1"), orders.sort((a, b) => a.id > b.id)];
console.table(orders); text(1); json(order); queueMicrotask(() => {}); return [btoa("a"), crypto.randomUUID(), performance.now(), structuredClone(order).id];
await new Promise((done) => setTimeout(done, 1)); return new Intl.NumberFormat("en-US").format(order.total);
function count() { return arguments.length; } outer: for (const o of orders) for (const key in o) continue outer; return count(1);
const early = () => late + 1; const late = 1; return early() + hoisted(); function hoisted() { return 1; }
function size(it) { return it.items ? it.items.length : it.tags.length; } return size(order) + size(user);
function walk(it) { return it.items ? walk(it.items[0]) : it.price; } return walk(order);
const pick = (it) => it.email.length; const table = { pick }; return table.pick(user) + (raw.nothing ? pick(order) : 0);
`;

/** Each is followed by `=>>` and part of its message. `¦` stands where it is reported. */
export const FAULTY = lines`
return order.¦totl; =>> ´order´ has no field ´totl´. Did you mean ´total´?
return order.¦customer.name; =>> Its fields are id, status, total, note, items, payment.
return { amount: order.¦amount }; =>> no field ´amount´
let sum = 0; for (const o of orders) sum += o.¦amount; return { amount: sum }; =>> no field ´amount´
return order[¦"totl"]; =>> Did you mean ´total´?
const { ¦totl } = order; return totl * 2; =>> Did you mean ´total´?
return orders.map(({ id, ¦amount }) => ´§{id}: §{amount}´); =>> no field ´amount´
return orders.filter((o) => o.¦totl > 10); =>> ´o´ has no field
return orders.filter((o) => o.¦stauts === "pending"); =>> Did you mean ´status´?
return order.items.reduce((sum, item) => sum + item.¦cost, 0); =>> no field ´cost´
orders.forEach(async (o) => { await Shop.cancel({ id: o.¦orderId, reason: "unwanted" }); }); =>> no field ´orderId´
const all = []; all.push(...orders); for (const o of all) text(o.¦amount); =>> no field ´amount´
const by = {}; for (const o of orders) (by[o.status] ??= []).push(o); return order.¦amount; =>> no field ´amount´
const [one] = await Promise.all([Shop.getOrder({ id: "1" })]); return one.¦amount; =>> no field ´amount´
const done = await Shop.cancel({ id: "1", reason: "unwanted" }); return done.¦refund.id; =>> no field ´refund´
let cursor; do { cursor = (await Shop.listOrders({ cursor })).¦nxet; } while (cursor); =>> Did you mean ´next´?
let best = orders[0]; for (const o of orders) if (o.total > best.total) best = o; return best.¦amount; =>> ´amount´
return order.payment.¦number; =>> kind, last4, balance
if (order.payment.kind === "gift") return order.payment.¦last4.length; =>> no field ´last4´
function net(o) { return o.¦totl * 0.9; } return net(order); =>> Did you mean ´total´?
const sum = o => o.items.reduce((n, item) => n + item.¦prce, 0); return orders.map(sum); =>> Did you mean ´price´?
const a = (list) => list.map((o) => b(o)), b = (o) => o.¦amount + 1; return a(orders); =>> no field ´amount´
interface Order { totl: number } const it: Order = order as any; return it.¦totl + 1; =>> Did you mean ´total´?
try { return order.¦totl.toFixed(2); } catch { return 0; } =>> Did you mean ´total´?
try { return order.¦customer.name; } catch (error) { text("failed"); throw error; } =>> no field ´customer´
order.tax = 1; Object.assign(order, raw); return order.¦totla; =>> Did you mean ´total´?
const LIVE = true; if (LIVE) return order.¦totl; =>> Did you mean ´total´?
let found = false; orders.forEach(() => { found = true; }); if (found) return order.¦totl; =>> Did you mean ´total´?
const state = { done: false }; state.done = true; if (state.done) return order.¦totl; =>> Did you mean ´total´?
const list = []; list.push(1); for (const n of list) text(order.¦totl); =>> Did you mean ´total´?
while (true) { if (page.next === null) break; } return order.¦totl; =>> Did you mean ´total´?
if (order.status === "cancelled") return 1; return order.¦totl; =>> Did you mean ´total´?
switch ("a") { case "a": text(1); case "b": return order.¦totl; } =>> Did you mean ´total´?
function show(isLong) { return isLong ? order.¦totl + 1 : 0; } return show(false) + show(true); =>> Did you mean ´total´?
function a(n) { return n ? b(n) : 0; } function b(n) { return a(n - 1) + order.¦totl; } return a(1); =>> Did you mean ´total´?
function f() { return 1; } function f() { return order.¦totla + 1; } return f(); =>> Did you mean ´total´?
const run = ({ isLong }) => (isLong ? order.¦totl + 1 : 0); return run({ isLong: false }) + run(raw); =>> Did you mean ´total´?
for (const isLong of [true]) if (isLong && order.note == null) return order.¦totl; =>> Did you mean ´total´?
return user.¦emial; =>> Did you mean ´email´?
return branch.¦address.street; =>> read it with ´?.´
return user.¦map((u) => u.name); =>> no method ´map´
return (await Shop.credit({ amount: 1 })).¦amount; =>> Its fields are balance.
return (await tools.get_order({ id: "1" })).¦totl; =>> Did you mean ´total´?
return (await tools.call("get_order", { id: "1" })).¦totl; =>> Did you mean ´total´?
return (await namespaces.shop.byId(1)).¦totl; =>> Did you mean ´total´?
const stats = { count: 0 }; stats.¦cuont += 1; return stats; =>> Did you mean ´count´?
return page.¦length; =>> Its fields are orders, next.
return Uint8Array.¦fromBase46(""); =>> has no ´fromBase46´
return new Uint8Array(1).¦toBase46(); =>> has no ´toBase46´
return orders.¦lenght; =>> ´orders´ is an array, which has no ´lenght´. Did you mean ´length´?
return orders.¦total; =>> is an array
return order.id.¦contains("1"); =>> is a string
return order.id.¦toFixed(2); =>> is a string
return new Set(orders).¦length; =>> is a Set
return Math.¦sum(1, 2); =>> ´Math´ has no ´sum´
return crypto.¦subtle.digest("x"); =>> ´crypto´ has no ´subtle´
const it = Shop.getOrder({ id: "1" }); return it.¦total; =>> is a promise, which has no ´total´. Await it first.
return orders.map(async (o) => o).map((o) => o.¦id); =>> Await it first.
for (const o of ¦page) text(o); =>> cannot be iterated. Its fields are orders, next.
return [...¦Shop.listOrders()]; =>> Await it first.
return orders.¦length(); =>> is a number, not a function
return orders.filter((o) => o.status !== ¦"canceled"); =>> is never "canceled". Did you mean "cancelled"?
switch (order.status) { case ¦"PENDING": return 1; } =>> Did you mean "pending"?
return ¦ordr.total; =>> ordr is not defined. Did you mean ´order´?
for (const o of orders) { const last = o; } return ¦last; =>> last is not defined
await ¦fetch("https://example.com"); =>> no modules, network
await ¦sleep(10); =>> setTimeout
return ¦Buffer.from("a"); =>> TextEncoder
return new ¦WeakRef(order); =>> WeakRef is not defined
return ¦Shopp.touch(); =>> Did you mean ´Shop´?
const n = 0; for (const o of orders) ¦n += o.total; =>> is a constant
text(¦late); const late = 1; =>> before its declaration
await Shop.¦cancelOrder({ id: "1" }); =>> Shop.cancelOrder is not a function. Did you mean ´Shop.cancel´?
try { await Shop.¦cancle({ id: "1" }); } catch {} =>> Shop.cancle is not a function
await Shop.admin.¦purge(); =>> Shop.admin has find.
await tools.¦get_ordr({ id: "1" }); =>> Did you mean ´tools.get_order´?
await tools.call(¦"get_ordr", { id: "1" }); =>> Did you mean ´get_order´?
await Shop.cancel(¦{ id: "1" }); =>> Invalid input for Shop.cancel: input.reason is required.
await Shop.¦cancel(); =>> input.id is required; input.reason is required
await Shop.cancel({ id: "1", reason: ¦"bored" }); =>> must be "duplicate" or "unwanted", not "bored"
await Shop.cancel({ id: ¦order.total, reason: "unwanted" }); =>> input.id must be a string, not a number
await Shop.cancel({ id: ¦order, reason: "unwanted" }); =>> not an object
await Shop.cancel({ id: ¦null, reason: "unwanted" }); =>> not null
await Shop.cancel({ id: "1", reason: "unwanted", ¦force: true }); =>> input.force is not allowed
const input = { id: "1", ¦reson: "unwanted" }; await Shop.cancel(input); =>> did you mean ´reason´?
await Shop.getOrder(¦"1"); =>> input must be { id }, not "1"
await tools.call("cancel", ¦{ id: "1" }); =>> input.reason is required
await Shop.listOrders({ status: ¦["pending"] }); =>> not an array
await Shop.notify({ to: [{ email: ¦1 }] }); =>> input.to[0].email must be a string
await Shop.notify({ to: [], ¦subjet: "Hi" }); =>> did you mean ´subject´?
await Shop.notify({ to: ¦Promise.all([]) }); =>> must be awaited
await Shop.credit({ ¦amuont: 1 }); =>> did you mean ´amount´?
`.map((line) => {
  const [marked, message] = line.split(" =>> ");
  return { code: marked.replace("¦", ""), column: marked.indexOf("¦") + 1, message };
});
