import { defineConfig } from "vite";

export default defineConfig({
  // A proxy may serve the page under any path.
  base: "./",
  build: {
    // The page's Content-Security-Policy allows no data URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1_000,
    reportCompressedSize: false,
    // The libraries mark their files "use client", which means nothing to a static page.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: "assets/licenses.md" },
  },
});
