import { defineConfig } from "vitest/config";

// Node loads the sources itself, as it does for users, which is quicker than having them transformed.
// Files share their worker, so that its modules are loaded and compiled once.
const common = {
  isolate: false,
  testTimeout: 180_000,
  hookTimeout: 180_000,
  experimental: { viteModuleRunner: false },
};

// The two projects are separate tasks, so that the one which must run in order overlaps the other.
export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: "alone", include: ["test/*.test.ts", "test/network/*.test.ts"], ...common } },
      {
        test: {
          name: "commands",
          include: ["test/commands/*.test.ts"],
          globalSetup: "test/support/shared-dev.ts",
          // They share one chain, and prove that nothing was sent by its nonces.
          fileParallelism: false,
          ...common,
        },
      },
    ],
  },
});
