#!/usr/bin/env node
// Starts the command on Node 24, whichever Node starts this file. Runs on Node 20 with no dependencies.
import module from "node:module";
import { fileURLToPath } from "node:url";
import { findNode, isCheckout, run } from "../scripts/toolchain.mjs";

const args = process.argv.slice(2);

/** Once compiled, help needs nothing that Node 20 lacks, so it waits for no second Node and no download. */
const asksForHelp =
  ["--help", "-h", "--version"].includes(args.at(-1)) && !args.slice(0, -1).some((it) => it.startsWith("-"));

/** The channel does nothing but close when this process dies, however it dies. */
async function relaunch(node) {
  const stdio = ["inherit", "inherit", "inherit", "ipc"];
  process.exitCode = await run(node, [fileURLToPath(import.meta.url), ...args], { stdio });
}

function stopWithLauncher() {
  if (!process.send) return;
  const stop = () => process.kill(process.pid, "SIGTERM");
  if (!process.connected) stop();
  process.once("disconnect", stop);
  process.channel?.unref();
}

/** Some releases of Node 24 call SQLite and type stripping experimental. Other warnings still show. */
function hideExperimentalWarnings() {
  const printers = process.listeners("warning");
  process.removeAllListeners("warning");
  process.on("warning", (warning) => {
    if (warning.name !== "ExperimentalWarning") for (const print of printers) print(warning);
  });
}

async function start() {
  stopWithLauncher();
  hideExperimentalWarnings();
  // A reader that has seen enough, such as `head`, is no failure.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  module.enableCompileCache?.();
  const { main } = await import(isCheckout ? "../apps/cli/src/main.ts" : "../dist/apps/cli/src/main.js");
  await main(args);
}

try {
  const node = !isCheckout && asksForHelp ? process.execPath : findNode();
  await (node === process.execPath ? start() : relaunch(node));
} catch (error) {
  const fix = isCheckout
    ? "Install and build first: npm run build"
    : "Install Quorate again, from npm pack's tarball.";
  console.error(error.code === "ERR_MODULE_NOT_FOUND" ? `${error.message}. ${fix}` : error.message);
  process.exitCode = 1;
}
