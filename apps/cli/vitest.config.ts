import { basename } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
// @boundaries-ignore: every package's tests run the same way
import { common } from "../../scripts/vitest.config.ts";

/** Vitest starts the largest files first. These are short to read and long to run, and would end the run alone. */
const LONG = ["console", "console-month", "integrating", "payables", "operators", "lifecycle", "models-tour"];

class LongestFirst extends BaseSequencer {
  override async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.includes(basename(moduleId, ".test.ts")));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

// The two projects are separate tasks, so that the one which must run in order overlaps the other.
export default defineConfig({
  test: {
    // A network spends part of its time waiting for blocks and turns, so it takes three to keep two cores busy.
    // More only add polling.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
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
