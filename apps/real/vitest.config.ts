import { defineConfig } from "vitest/config";

const hasModel = Boolean(process.env.QUORATE_TEST_MODEL_URL);

export default defineConfig({
  test: {
    // The chains mostly wait for blocks, so they run side by side. A model on a CPU serves one at a time.
    maxConcurrency: hasModel ? 1 : 4,
    testTimeout: hasModel ? 3_600_000 : 720_000,
    hookTimeout: 60_000,
    reporters: ["verbose"],
    disableConsoleIntercept: true,
    experimental: { viteModuleRunner: false },
  },
});
