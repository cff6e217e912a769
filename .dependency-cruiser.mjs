// The direction of imports in the product's source. What the bundles import is checked in test/packaging.
const TESTS = ["\\.test\\.tsx?$", "/test-[^/]+\\.ts$", "\\.test-support\\.ts$", "^plugins/mcp/src/testing/"];
const rule = (name, comment, from, to) => ({ name, comment, severity: "error", from, to });
const library = (names) => `node_modules/(${names})/`;

export default {
  forbidden: [
    rule("resolvable", "The other rules cannot see where this leads.", {}, { couldNotResolve: true }),
    rule(
      "protocol-is-first",
      "protocol imports no other package.",
      { path: "^protocol/" },
      { path: "^(sandbox|kernel|plugins|cli)/" },
    ),
    rule(
      "sandbox-is-second",
      "sandbox imports only protocol.",
      { path: "^sandbox/" },
      { path: "^(kernel|plugins|cli)/" },
    ),
    rule("kernel-knows-no-plugin", "Make it a hook or a service.", { path: "^kernel/" }, { path: "^(plugins|cli)/" }),
    rule("cli-is-last", "No plugin imports the command line.", { path: "^plugins/" }, { path: "^cli/" }),
    rule(
      "plugins-meet-by-service",
      "Use ctx.service(name), and import only types. eval and qa are hosts: they load plugins into kernels of their own.",
      { path: "^plugins/([^/]+)/", pathNot: "^plugins/(eval|qa)/" },
      { path: "^plugins/", pathNot: "^plugins/$1/", dependencyTypesNot: ["type-only"] },
    ),
    rule(
      "plugins-use-the-public-api",
      "Import @postern/kernel or @postern/protocol. What they lack becomes a general hook.",
      { path: "^plugins/", pathNot: ["^plugins/check/src/analysis/", "^plugins/nats/src/cluster/"] },
      { path: "^(kernel|sandbox)/", pathNot: "^kernel/src/index\\.ts$" },
    ),
    rule(
      "checker-uses-two-libraries",
      "The checker's process has no kernel to ask. It may only compile a script and declare schemas, as the kernel does.",
      { path: "^plugins/check/src/analysis/" },
      { path: "^(kernel|sandbox)/", pathNot: "^(kernel/src/(declarations/)?|sandbox/src/source/)index\\.ts$" },
    ),
    rule(
      "cluster-uses-the-store-port",
      "The cluster implements the store's port, and knows no more of the kernel than other plugins do.",
      { path: "^plugins/nats/src/cluster/" },
      { path: "^(kernel|sandbox)/", pathNot: "^kernel/src/(store/)?index\\.ts$" },
    ),
    rule(
      "packages-meet-by-name",
      "Import another package by a name that its package.json exports.",
      { path: "^(protocol|sandbox|kernel|cli|plugins/[^/]+)/" },
      { pathNot: ["^$1/", "^package\\.json$"], dependencyTypes: ["local"], dependencyTypesNot: ["aliased"] },
    ),
    rule(
      "kernel-knows-no-integration",
      "NATS, models and MCP belong to plugins.",
      { path: "^(protocol|sandbox|kernel)/" },
      { path: library("@nats-io|@modelcontextprotocol|@ai-sdk|openai|ai|ws") },
    ),
    rule(
      "no-cycles",
      "Move what both need into a third file.",
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
    ),
  ],
  options: {
    exclude: { path: TESTS },
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
