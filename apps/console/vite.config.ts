import { defineConfig } from "vite";

export default defineConfig({
  // A proxy may serve the page under any path.
  base: "./",
  build: {
    // The page's Content-Security-Policy allows no data URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1_000,
    reportCompressedSize: false,
    rolldownOptions: {
      // The libraries mark their files "use client", which means nothing to a static page.
      checks: { moduleLevelDirective: false },
      // Else a shared chunk would make its schemas before no-eval.ts has run.
      output: { strictExecutionOrder: true },
    },
    license: { fileName: "assets/licenses.md" },
  },
});
