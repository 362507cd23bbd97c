import { defineConfig } from "vitest/config";
// @boundaries-ignore: every package's tests run the same way
import { common } from "../../scripts/vitest.config.ts";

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
