// Finds or installs the Node and pnpm that the workspace needs. Runs on Node 20 with no dependencies.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { constants, homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");

const NODE_MAJOR = 24;
const NPM_NODE = "node@24.21.0";

/** The package has no sources, so a checkout is never taken for it, whatever dist/ holds. */
export const isCheckout = existsSync(join(root, "apps/cli/src/main.ts"));

/** The user's cache, which outlasts a checkout. */
export function cacheFolder() {
  const { XDG_CACHE_HOME: cache = "" } = process.env;
  return join(isAbsolute(cache) ? cache : join(homedir(), ".cache"), "quorate");
}

/** An installed package may be read-only, and is replaced at each update. */
function toolsFolder() {
  return isCheckout ? join(root, ".tools") : join(cacheFolder(), `node-${NODE_MAJOR}`);
}

/**
 * Runs an installer that fills a new folder, and says whether it worked. Only then does `folder` link to it, so
 * neither an install that was cut short nor two at once leave half a tool there.
 */
export function install(folder, command, argsFor) {
  const fresh = `${folder}.${Date.now()}-${process.pid}`;
  try {
    mkdirSync(dirname(folder), { recursive: true });
  } catch (error) {
    throw new Error(
      `Could not make ${dirname(folder)} (${error.code}). Allow that, or run on Node ${NODE_MAJOR}.`,
    );
  }
  const isWhole = spawnSync(command, argsFor(fresh), { stdio: ["ignore", 2, 2] }).status === 0;
  try {
    if (isWhole) symlinkSync(basename(fresh), folder);
    else rmSync(fresh, { recursive: true, force: true });
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    rmSync(fresh, { recursive: true, force: true });
  }
  return isWhole;
}

export function installFromNpm(spec, folder) {
  const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"];
  if (install(folder, "npm", (fresh) => ["install", "--prefix", fresh, ...flags, spec])) return;
  throw new Error(`Could not install ${spec}. Check that npm can reach its registry, then try again.`);
}

/** The path of a Node of version 24 or later: this one, or a copy that is installed on first use. */
export function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= NODE_MAJOR) return process.execPath;

  const tools = toolsFolder();
  const fromConda = join(tools, "conda-node", "bin", "node");
  const fromNpm = join(tools, "npm-node", "node_modules", "node", "bin", "node");
  const found = [fromConda, fromNpm].find((path) => existsSync(path));
  if (found) return found;

  console.error(`Quorate needs Node ${NODE_MAJOR}. Installing a copy in ${tools} (once).`);
  const conda = (fresh) => ["create", "-q", "-y", "-p", fresh, "-c", "conda-forge", `nodejs=${NODE_MAJOR}`];
  if (install(join(tools, "conda-node"), "micromamba", conda) && existsSync(fromConda)) return fromConda;

  console.error(`micromamba is missing or failed, so Node comes from npm's ${NPM_NODE} package.`);
  installFromNpm(NPM_NODE, join(tools, "npm-node"));
  if (existsSync(fromNpm)) return fromNpm;
  throw new Error(
    `${NPM_NODE} left no program in ${tools}. Delete that folder and let npm run install scripts, or install Node ${NODE_MAJOR}.`,
  );
}

/** An environment with Node 24, the pinned pnpm and the workspace's commands first on PATH. */
export function toolchainEnv() {
  const node = findNode();
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const pnpm = join(toolsFolder(), packageManager.replace("@", "-"));
  if (!existsSync(pnpm)) installFromNpm(packageManager, pnpm);

  const bins = [dirname(node), join(pnpm, "node_modules", ".bin"), join(root, "node_modules", ".bin")];
  return {
    ...process.env,
    PATH: [...bins, process.env.PATH].join(delimiter),
    HARDHAT_DISABLE_TELEMETRY: "true",
    TURBO_TELEMETRY_DISABLED: "1",
    TURBO_NO_UPDATE_NOTIFIER: "1",
  };
}

/** Runs a command to its end and gives its exit code. Signals pass on, so that no chain is orphaned. */
export function run(command, args, options) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { stdio: "inherit", ...options });
    const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
    const forward = (signal) => child.kill(signal);
    for (const signal of signals) process.on(signal, forward);
    child.on("error", reject);
    child.on("exit", (code, signal) => {
      for (const name of signals) process.off(name, forward);
      resolve(code ?? 128 + constants.signals[signal]);
    });
  });
}
