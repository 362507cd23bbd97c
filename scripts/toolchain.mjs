// Finds or installs the Node and pnpm that the workspace needs. Runs on Node 20 with no dependencies.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "..");

const NODE_MAJOR = 24;
const NPM_NODE = "node@24.21.0";
const tools = join(root, ".tools");

/** Runs an installer with its output on standard error, and says whether it worked. */
function install(command, args, env = process.env) {
  return spawnSync(command, args, { env, stdio: ["ignore", 2, 2] }).status === 0;
}

/** Installs an npm package in `folder`, which appears only once it is whole. */
function installFromNpm(spec, folder) {
  const partial = `${folder}.partial-${process.pid}`;
  mkdirSync(partial, { recursive: true });
  const flags = ["--no-audit", "--no-fund", "--no-package-lock", "--loglevel=error"];
  if (!install("npm", ["install", "--prefix", partial, ...flags, spec])) {
    rmSync(partial, { recursive: true, force: true });
    throw new Error(`Could not install ${spec}. Check that npm can reach its registry, then try again.`);
  }
  rmSync(folder, { recursive: true, force: true });
  renameSync(partial, folder);
}

/** The path of a Node of version 24 or later: this one, or one kept in `.tools/`. */
export function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= NODE_MAJOR) return process.execPath;

  const condaPrefix = join(tools, "conda-node");
  const fromConda = join(condaPrefix, "bin", "node");
  const fromNpm = join(tools, "npm-node", "node_modules", "node", "bin", "node");
  const found = [fromConda, fromNpm].find((path) => existsSync(path));
  if (found) return found;

  console.error(`Quorate needs Node ${NODE_MAJOR}. Installing a copy in .tools/ (once).`);
  const conda = ["create", "-q", "-y", "-p", condaPrefix, "-c", "conda-forge", `nodejs=${NODE_MAJOR}`];
  if (install("micromamba", conda) && existsSync(fromConda)) return fromConda;

  rmSync(condaPrefix, { recursive: true, force: true });
  console.error(`micromamba is missing or failed, so Node comes from npm's ${NPM_NODE} package.`);
  installFromNpm(NPM_NODE, join(tools, "npm-node"));
  return fromNpm;
}

/** An environment with Node 24, the pinned pnpm and the workspace's commands first on PATH. */
export function toolchainEnv() {
  const node = findNode();
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const pnpm = join(tools, packageManager.replace("@", "-"));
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
