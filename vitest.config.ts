import { join } from "node:path";
import { defineConfig } from "vitest/config";

// Many tests start Node on the sources, which takes twice as long without the cache.
const env = { NODE_COMPILE_CACHE: join(import.meta.dirname, "node_modules/.cache/node") };
// TypeBox is several hundred files, which each test file would load one by one.
const deps = { optimizer: { ssr: { enabled: true, include: ["typebox", "typebox/schema"] } } };
// Files share workers, and so modules: a test undoes what it changes, and a shared module adds no hook as it loads.
const common = { isolate: false, testTimeout: 30_000, hookTimeout: 30_000, env, deps };

export default defineConfig({
  test: {
    // One more than the cores that it is sized for, since tests often wait.
    maxWorkers: 3,
    projects: [
      {
        test: {
          ...common,
          name: "default",
          include: ["{protocol,sandbox,kernel,cli,plugins/*}/src/**/*.test.ts", "test/*.test.ts"],
        },
      },
      {
        test: {
          name: "packaging",
          include: ["test/packaging/*.test.ts"],
          globalSetup: "test/packaging/setup.ts",
          testTimeout: 60_000,
          hookTimeout: 400_000,
          maxConcurrency: 2,
        },
      },
      // These read cases and data from a folder beside the checkout.
      { test: { ...common, name: "conformance", include: ["test/conformance/*.test.ts"] } },
    ],
  },
});
