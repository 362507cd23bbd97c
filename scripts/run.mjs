// What each npm script runs: set up the toolchain, install, build, then the task.
import { delimiter, join } from "node:path";
import { findGeth } from "./geth.mjs";
import { findProvers } from "./provers.mjs";
import { root, run, toolchainEnv } from "./toolchain.mjs";

const [task, ...args] = process.argv.slice(2);

const setUp = [
  ["pnpm", "install", "--frozen-lockfile", "--reporter=append-only", "--loglevel=warn"],
  ["turbo", "run", "build", "--output-logs=errors-only"],
];

const reference = [
  "node",
  "--disable-warning=ExperimentalWarning",
  join(root, "scripts/reference/src/main.ts"),
];

const tasks = {
  build: [],
  start: [["node", join(root, "bin/quorate.mjs"), "demo", ...args]],
  test: [
    [
      "turbo",
      "run",
      "test",
      "test:commands",
      "--concurrency=3",
      "--continue",
      "--log-order=grouped",
      ...args,
    ],
  ],
  "test:real": [["vitest", "run", "--root", join(root, "apps/real"), ...args]],
  lint: [
    ["biome", "ci", "--error-on-warnings"],
    ["turbo", "run", "lint"],
    ["tsc"],
    ["turbo", "boundaries"],
    [...reference, "--check"],
  ],
  reference: [[...reference, ...args]],
  node: [["node", ...args]],
  hardhat: [["node", join(root, "deploy/node_modules/hardhat/dist/src/cli.js"), ...args]],
  package: [["node", "--disable-warning=ExperimentalWarning", join(root, "scripts/package/src/main.ts")]],
  prove: [["node", join(root, "contracts/scripts/prove.ts"), ...args]],
  bench: [["node", join(root, "apps/bench/src/main.ts"), ...args]],
};

async function runAll(commands, options) {
  for (const [command, ...rest] of commands) {
    const code = await run(command, rest, options);
    if (code !== 0) process.exit(code);
  }
}

try {
  if (!Object.hasOwn(tasks, task)) throw new Error(`Name a task: ${Object.keys(tasks).join(", ")}.`);
  const env = toolchainEnv();
  // Every test file is a new process that loads the same libraries.
  if (task.startsWith("test")) env.NODE_COMPILE_CACHE ??= join(root, ".tools", "compile-cache");
  if (task === "test:real") env.QUORATE_TEST_GETH ??= findGeth();
  if (task === "prove") env.PATH = [...findProvers(), env.PATH].join(delimiter);
  console.error("Installing and building…");
  // Set-up writes to standard error, so that a task's `--json` output stands alone.
  await runAll(setUp, { cwd: root, env, stdio: ["ignore", 2, 2] });
  await runAll(tasks[task], { cwd: task === "hardhat" ? join(root, "deploy") : root, env });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
