// npm runs this before it packs, and when it installs from git. Runs on Node 20 with no dependencies.
import { basename, join } from "node:path";
import { root, run } from "./toolchain.mjs";

/** What the npm that called was asked to do must not become what the build's own installers do. */
const CALLERS_FLAGS = /^npm_config_(global|location|prefix|dry_run|force|json|omit|only|production)$/i;

// pnpm runs it after each install in a checkout, which runs the sources and has no use for dist/.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CALLERS_FLAGS.test(name)));
  const args = [join(root, "scripts/run.mjs"), "package"];
  process.exitCode = await run(process.execPath, args, { env, stdio: ["ignore", 2, 2] });
}
