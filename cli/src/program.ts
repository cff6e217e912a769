import { Argument, Command } from "commander";
import pkg from "../../package.json" with { type: "json" };
import { declareChat } from "./commands/chat-declare.ts";
import { declareCluster } from "./commands/cluster/declare.ts";
import { declareMcp } from "./commands/mcp/declare.ts";
import { declareQa } from "./commands/qa/declare.ts";
import { declareServe } from "./commands/serve/declare.ts";
import { collect, filtered, lazily, onBus, wholeNumber } from "./flags.ts";

const BUILT_IN = [
  "run",
  "chat",
  "approvals",
  "runs",
  "events",
  "serve",
  "cluster",
  "qa",
  "tools",
  "mcp",
  "init",
  "doctor",
  "eval",
  "demo",
  "help",
];

export function isBuiltIn(name: string | undefined): boolean {
  return name !== undefined && BUILT_IN.includes(name);
}

export function createProgram(): Command {
  const program = new Command("postern")
    .description(pkg.description)
    .version(pkg.version)
    .option("--config <file>", "the config (default: postern.config.ts, .js, .mjs or .json)")
    .option("--data-dir <folder>", "where runs are stored (default: .postern, beside the config)")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();

  program
    .command("run")
    .description("run a script, or continue one")
    .argument("[file]", "JavaScript or TypeScript; - reads standard input")
    .option("--json", "print only the result object")
    .option("--session <id>", 'the session (default: "default")')
    .option("--principal <name>", 'on whose behalf it runs (default: "local")')
    .option("--allow <glob>", "run matching tools without asking; repeatable", collect)
    .option("--idempotency-key <key>", "a repeated key gives the first execution's result")
    .option("--preview", "make no write until their plan is approved")
    .option("--repairs <executionId>", "do not repeat the writes that this failed execution made")
    .option("--resume <executionId>", "continue a stored execution")
    .action(lazily(() => import("./commands/run.ts"), "run"));

  declareChat(program.command("chat")).action(lazily(() => import("./commands/chat.ts"), "chat"));

  declareApprovals(onBus(program.command("approvals")).description("list and decide what waits for a person"));

  const runs = () => import("./commands/runs.ts");
  filtered(onBus(program.command("runs")))
    .description("list runs, show one, or cancel an execution")
    .argument("[runId]", "the run to show")
    .option("--state <state>", "only in this state")
    .option("--limit <count>", "how many, newest first", wholeNumber(1), 100)
    .action(lazily(runs, "listOrShow"))
    .command("cancel <executionId>")
    .description("cancel an execution")
    .action(lazily(runs, "cancel"));

  filtered(onBus(program.command("events")))
    .description("print events, oldest first")
    .option("--run <id>", "only in this run")
    .option("--channel <name>", "only on this channel")
    .option("--type <type>", "only of this type")
    .option("--after <cursor>", "only after this cursor", wholeNumber(0))
    .option("-f, --follow", "go on printing new events")
    .action(lazily(() => import("./commands/events.ts"), "events"));

  declareServe(program);
  declareCluster(program);
  declareQa(program);

  program
    .command("tools")
    .description("list the tools that scripts can call")
    .option("--types", "print the TypeScript declarations that a model sees")
    .option("--session <id>", "as this session sees them")
    .option("--principal <name>", "as this principal sees them")
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/tools.ts"), "tools"));

  program
    .command("eval")
    .description("run a suite of tasks in each mode, and compare outcomes and tokens")
    .option("--model <name>", 'a model, or "scripted" (the default where no key or base URL is set)')
    .option("--modes <list>", "of regular, code-catalog and code-namespace (default: regular,code-namespace)")
    .option("--tasks <count|ids>", "the first so many, or these ids")
    .option("--suite <name|file>", "fictions, large, or a module of your own", "fictions")
    .option("--same-tools", "offer every mode the same tools")
    .option("--api <format>", "responses or chat (default: responses at OpenAI, chat elsewhere)")
    .option("--max-steps <count>", "model turns for each task (default: 50)", wholeNumber(1))
    .option("--json", "print JSON")
    .action(lazily(() => import("./commands/eval.ts"), "runEvaluation"));

  declareMcp(program.command("mcp")).action(lazily(() => import("./commands/mcp/serve.ts"), "serve"));

  program
    .command("init [folder]")
    .description("write a working config, plugin and scripts")
    .action(lazily(() => import("./commands/init.ts"), "init"));

  program
    .command("doctor")
    .description("check Node, the config, the plugins, the data folder and the sandbox")
    .action(lazily(() => import("./commands/doctor.ts"), "doctor"));

  program
    .command("demo")
    .description("see it work, with no key, server or config")
    .action(lazily(() => import("./demo/demo.ts"), "demo"))
    .command("host", { hidden: true })
    .action(lazily(() => import("./demo/host.ts"), "host"));

  return program;
}

function declareApprovals(approvals: Command): void {
  const code = () => import("./commands/approvals.ts");
  const inRun = ["--run <id>", "only in this run"] as const;
  const all = ["--all", "every open approval that the filters match"] as const;

  filtered(approvals.command("list", { isDefault: true }))
    .description("open approvals, and writes of unknown outcome (the default)")
    .option(...inRun)
    .action(lazily(code, "list"));

  filtered(approvals.command("allow [ids...]"))
    .description("let calls run")
    .option("--forever", "also allow the same action, with the same input, from now on")
    .option("--strike <lines>", "of a plan, the lines to deny, such as 2,5-7; repeatable", (lines, more?: string) =>
      more === undefined ? lines : `${more},${lines}`,
    )
    .option(...all)
    .option(...inRun)
    .action(lazily(code, "allow"));

  filtered(approvals.command("deny [ids...]"))
    .description("refuse calls")
    .option("--reason <text>", "what the script is told")
    .option(...all)
    .option(...inRun)
    .action(lazily(code, "deny"));

  filtered(approvals.command("resolve <callId>"))
    .description("say what became of a write of unknown outcome")
    .addArgument(new Argument("<outcome>", "what happened").choices(["done", "retry", "failed"]))
    .option("--attempt <n>", "refuse if the write has been sent again since that attempt", wholeNumber(1))
    .option("--value <json>", "with done: what the script receives")
    .option("--message <text>", "with failed: the message of the script's error")
    .action(lazily(code, "resolve"));

  const grants = () => import("./commands/grants.ts");
  approvals
    .command("grants")
    .description("list what is allowed forever")
    .option("--principal <name>", "only of this principal")
    .option("--json", "print JSON")
    .action(lazily(grants, "list"));

  approvals
    .command("revoke <grantId>")
    .description("remove a grant")
    .option("--json", "print JSON")
    .action(lazily(grants, "revoke"));
}
