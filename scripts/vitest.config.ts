// How every package's tests run.
import { defineConfig } from "vitest/config";

export const common = {
  // Node loads the sources itself, as it does for users, which is quicker than having them transformed.
  experimental: { viteModuleRunner: false, nodeLoader: false },
  // Files share their worker, so that its modules are loaded and compiled once. A module's top level thus runs
  // for only one file, and must register no hook.
  isolate: false,
  setupFiles: [`${import.meta.dirname}/vitest.setup.ts`],
  // The limits only end a test that hangs. A busy machine must never reach one.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 120_000 } },
};

export default defineConfig({ test: common });
