import { defineConfig } from "vitest/config";

const common = { testTimeout: 30_000, hookTimeout: 30_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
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
