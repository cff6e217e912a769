import { Bench } from "./harness/bench.ts";
import { readOptions } from "./options.ts";
import { describeEnvironment } from "./report/environment.ts";
import type { Report } from "./report/figures.ts";
import { toMarkdown } from "./report/markdown.ts";

async function main(): Promise<void> {
  const options = readOptions(process.argv.slice(2));
  if (typeof options === "string") return console.log(options);

  const reports: Record<string, Report> = {};
  for (const section of options.sections) {
    const startedAt = performance.now();
    await using bench = new Bench(options);
    reports[section.name] = await section.run(bench);
    console.error(`Measured ${section.name} in ${((performance.now() - startedAt) / 1000).toFixed(1)} s`);
  }
  const environment = describeEnvironment(options);
  console.log(options.json ? JSON.stringify({ environment, reports }, null, 2) : toMarkdown(environment, reports));
}

// Exiting runs the handlers that remove processes and folders, which the signals' default action would skip.
process.on("SIGHUP", () => process.exit(129));
process.on("SIGINT", () => process.exit(130));
process.on("SIGTERM", () => process.exit(143));

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
