import { runInNewContext, Script } from "node:vm";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { lookInto } from "../guest/placeholders.ts";
import { compile } from "./compile.ts";

const PRELUDE = `let a = 0, b = "b", c = null, turns = 0; const seen = [];
const f = (x) => (seen.push(typeof x), x), o = { n: 1, m() { return this === o }, get g() { return seen.push("g") } };`;

/** Fills each `$` of a form with an expression, and each `#` with a statement. Real ones are escaped. */
const forms = (tie, texts) =>
  fc.constantFrom(...texts).chain((text) => {
    const parts = text.split(/([$#])/);
    const filled = parts.map((part) => (part === "$" ? tie("value") : part === "#" ? tie("step") : fc.constant(part)));
    return fc.tuple(...filled).map((pieces) => pieces.join(""));
  });

// Much of it is written without spaces, brackets or semicolons, since that is where inserted text changes a meaning.
const LEAVES = "a b c 0 1 '' `t` /x/ [] o.n o.g o.m() c?.x nowhere undefined this a++ --a NaN".split(" ");
const VALUES = [
  ..."($) ($,$) $?$:$ $&&$ $||$ ($??$) !$ $===$ $!=$ $<$ $+$ f($) [$] [...[$]] ({k:$}).k `\\u0024{$}`".split(" "),
  ..."(a=$) (b||=$) (c??=$) (o.n&&=$) (o.m||$)() (o?.m)() (($)?.x) (()=>$)() (x=>x?$:$)($) typeof($)".split(" "),
  ...[
    "(f(o)[f('n')]||=$)",
    "(o.g&&=$)",
    "(($).k??=$)",
    "(c??=()=>1)?.name",
    "new(class{\\u0023p=$;v=this.\\u0023p||=$})().v",
  ],
  ...["typeof $", "void $", "await $", "await!$", "typeof nowhere", "typeof(nowhere)", "delete o.z", "'n' in o"],
  ...["($ as any)", "a!", "typeof(nowhere as any)", "new(class{v=$})().v", "(function(){}||$).name", "$\n&&\n$"],
  ...["(function*(){return(yield)?$:$})().next().done", "(({x=$})=>x)({})", "$/*c*/?//c\n$:$", "(class{}||$).name"],
];
const STEPS = [
  ...["f($);", "f($)\n", "$\n", "$;", "b=$\n", "{#}", "# #", "if($)#", "if($)# else #", "if($)return $\n"],
  ...[
    "for(;$;){#;break}",
    "do{if(turns++>2)break;#}while($)\n",
    "while($){#;break}",
    "l:{if($)break l\n#}",
    "a++\n!$\n",
  ],
  ...["a||=$\n", "(b)&&=$\n", "o.n??=$\n", "(o).z||=$;", "c??=()=>{}\n[f(1)]\n"],
  ...["switch($){case $:# default:#}", "try{#}catch(e){f(e.name)}", "if($)throw $\n", "if($)return\n$\n"],
  ...["{if(typeof late)f(1);let late}", "[1].forEach(x=>x&&$)\n", "{let q=$\nq&&f(q)}", "if($)return($)?1:2\n"],
];
const { step } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3, depthIdentifier: "value" }, fc.constantFrom(...LEAVES), forms(tie, VALUES)),
  step: fc.oneof({ maxDepth: 2, depthIdentifier: "step" }, forms(tie, ["f($);"]), {
    weight: 4,
    arbitrary: forms(tie, STEPS),
  }),
}));

function isJavaScript(code) {
  try {
    return Boolean(new Script(code));
  } catch {
    return false;
  }
}

/** What a script gives or throws, with all that it did on the way. */
async function outcomeOf(code) {
  const look = vi.fn((value) => value);
  const keep = Object.assign((value) => value, { look, lookInto });
  const context = {};
  const end = await runInNewContext(
    code,
    context,
  )(keep).then(
    (value) => `gives ${typeof value} ${value}`,
    (error) => `throws ${error?.name ?? error}`,
  );
  return { result: [end, context.state()], looks: look.mock.calls.length };
}

test("neither compiling nor a rehearsal's rewriting changes what a script computes", async () => {
  let watched = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), async (steps) => {
    const body = steps.join("\n").replaceAll("\\u0024", "$").replaceAll("\\u0023", "#");
    const source = `${PRELUDE} globalThis.state = () => [a, b, c, o.n, seen].map(String);\n${body}\n;return 0`;
    const [plain, rehearsed] = [compile(source), compile(source, true)];
    if (!plain.ok) return void expect(rehearsed).toEqual(plain);
    expect(rehearsed).toMatchObject({ ok: true });
    const [expected, actual] = [await outcomeOf(plain.code), await outcomeOf(rehearsed.code)];
    expect(actual.result).toEqual(expected.result);
    const asWritten = `async () => {"use strict";${source}}`;
    if (isJavaScript(asWritten)) expect(expected.result).toEqual((await outcomeOf(asWritten)).result);
    watched += Math.sign(actual.looks);
  });
  await fc.assert(property, { seed: 3, numRuns: 400 });
  expect(watched).toBeGreaterThan(150);
}, 120_000);
