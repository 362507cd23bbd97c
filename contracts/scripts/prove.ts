// Proves the limits on the built bytecode with halmos. With --faults, plants faults and expects the proofs to fail.
import { spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  globSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";

type Artifact = { bytecode: string; inputSourceName: string; buildInfoId: string };
type Fault = { what: string; contract: string; file: string; change: [string, string]; proof: string };
type Result = { name: string; exitcode: number; num_bounded_loops: number };

const root = join(import.meta.dirname, "..");
const proofs = join(root, "proofs");
const logPath = join(proofs, "cache/halmos.log");
const contracts = [
  "TestToken",
  "ERC6551Registry",
  "AgentAccount",
  "AgentRegistry",
  "Decisions",
  "Runs",
  "Mandates",
];

// halmos has forge compile the proofs, and only those.
const FORGE_OUT = "proofs/cache/out";
const env = {
  ...process.env,
  FOUNDRY_SRC: "proofs",
  FOUNDRY_TEST: "proofs",
  FOUNDRY_OUT: FORGE_OUT,
  FOUNDRY_CACHE_PATH: "proofs/cache/forge",
  FOUNDRY_SOLC: join(proofs, "solc.cjs"),
  FOUNDRY_EVM_VERSION: "cancun",
  FOUNDRY_LINT_LINT_ON_BUILD: "false",
};

/** halmos's exit codes for one proof. */
const [PROVED, REFUTED] = [0, 1];

const forgetful: Pick<Fault, "file" | "change"> = {
  file: "libraries/Budgets.sol",
  change: ["line.spent += amount", "line.spent = amount"],
};
const faults: Fault[] = [
  { what: "a mandate forgets what was spent", contract: "Mandates", ...forgetful, proof: "proveLimits" },
  {
    what: "a mandate outlasts a transfer",
    contract: "Mandates",
    file: "periphery/Mandates.sol",
    change: ["stored.transfers == standing.transfers", "stored.transfers <= standing.transfers"],
    proof: "proveEnds",
  },
  {
    what: "a run skips the payee list",
    contract: "Runs",
    file: "periphery/Runs.sol",
    change: ["payees.length == 0 ||", "payees.length != 0 ||"],
    proof: "proveRun",
  },
  {
    what: "a budget ignores its window",
    contract: "Decisions",
    file: "libraries/Budgets.sol",
    change: ["amount += spent", "amount += 0 * spent"],
    proof: "provePayment",
  },
];

const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

function artifactOf(name: string): Artifact {
  const [path = name] = globSync(`artifacts/**/${name}.json`, { cwd: root });
  return readJson(join(root, path));
}

/** Compiles a contract from the build's own input and settings, with one change. */
function compileWith({ contract, file, change: [right, wrong] }: Fault): string {
  const { buildInfoId, inputSourceName } = artifactOf(contract);
  const { input } = readJson(join(root, "artifacts/build-info", `${buildInfoId}.json`));
  const source = input.sources[`project/src/${file}`];
  if (!source.content.includes(right))
    throw new Error(`${file} no longer has "${right}". Plant another fault.`);
  source.content = source.content.replace(right, wrong);
  input.settings.outputSelection = { [inputSourceName]: { [contract]: ["evm.bytecode.object"] } };
  const output = JSON.parse(createRequire(import.meta.url)("solc").compile(JSON.stringify(input)));
  return output.contracts[inputSourceName][contract].evm.bytecode.object;
}

function runHalmos(proof: string, fault?: Fault): Result[] {
  mkdirSync(join(proofs, "cache/code"), { recursive: true });
  for (const name of contracts) {
    const object = name === fault?.contract ? compileWith(fault) : artifactOf(name).bytecode;
    writeFileSync(join(proofs, "cache/code", `${name}.json`), JSON.stringify({ bytecode: { object } }));
  }
  const report = join(proofs, "cache/report.json");
  rmSync(report, { force: true });
  const flags = ["--forge-build-out", FORGE_OUT, "--solver-timeout-assertion", "0", "--no-status"];
  const only = ["--function", proof, "--early-exit"];
  // It warns of each contract that forge did not compile by printing all of its code.
  const log = openSync(logPath, "w");
  spawnSync("halmos", [...flags, ...only, "--json-output", report], {
    cwd: root,
    env,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  if (!existsSync(report))
    throw new Error(`halmos gave no report. Use \`npm run prove\`, and see ${logPath}.`);
  return Object.values<Result[]>(readJson(report).test_results ?? {}).flat();
}

function conclude(holds: boolean, claim: string): void {
  console.log(holds ? `ok: ${claim}` : `FAILED: ${claim}. See ${logPath}.`);
  if (!holds) process.exit(1);
}

if (parseArgs({ options: { faults: { type: "boolean" } } }).values.faults) {
  for (const fault of faults) {
    const [result] = runHalmos(fault.proof, fault);
    conclude(result?.exitcode === REFUTED, `${fault.proof} finds a counterexample when ${fault.what}`);
  }
} else {
  for (const proof of new Set(faults.map((it) => it.proof))) {
    // A proof whose loop was cut short has left paths out, and one that did not start gives no result.
    const [result] = runHalmos(proof);
    conclude(result?.exitcode === PROVED && result.num_bounded_loops === 0, `${proof} holds on every path`);
  }
}
