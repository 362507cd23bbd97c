import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: "alone", include: ["test/*.test.ts", "test/network/*.test.ts"], ...timeouts } },
      {
        test: {
          name: "commands",
          include: ["test/commands/*.test.ts"],
          globalSetup: "test/support/shared-dev.ts",
          // They share one chain, and prove that nothing was sent by its nonces.
          fileParallelism: false,
          ...timeouts,
        },
      },
    ],
  },
});
