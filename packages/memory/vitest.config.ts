import { defineConfig } from "vitest/config";
// @boundaries-ignore: every package's tests run the same way
import { common } from "../../scripts/vitest.config.ts";

// Every test runs on SQLite, and again on PostgreSQL when a server is named.
const server = process.env.QUORATE_TEST_POSTGRES;
if (!server) console.warn("QUORATE_TEST_POSTGRES is not set, so the run on PostgreSQL is skipped.");

const on = (name, url) => ({
  test: { ...common, name, provide: { server: url }, setupFiles: [...common.setupFiles, "test/set-up.ts"] },
});

export default defineConfig({
  test: { projects: [on("sqlite", ""), ...(server ? [on("postgres", server)] : [])] },
});
