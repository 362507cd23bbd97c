import { defineConfig } from "vitest/config";

// Every test runs on SQLite, and again on PostgreSQL when a server is named.
const server = process.env.QUORATE_TEST_POSTGRES;
if (!server) console.warn("QUORATE_TEST_POSTGRES is not set, so the run on PostgreSQL is skipped.");

const on = (name, url) => ({
  test: { name, provide: { server: url }, testTimeout: 60_000, hookTimeout: 60_000 },
});

export default defineConfig({
  test: { projects: [on("sqlite", ""), ...(server ? [on("postgres", server)] : [])] },
});
