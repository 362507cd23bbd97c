// Turns Hardhat's artifacts into the package's exports in dist/.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";

interface Artifact {
  abi: { type: string }[];
  bytecode: string;
}

const root = join(import.meta.dirname, "..");
const staging = join(root, "cache/dist");

function read(source: string, name: string, code = "bytecode"): Artifact {
  const artifact = JSON.parse(readFileSync(join(root, "artifacts", source, `${name}.json`), "utf8"));
  return { abi: artifact.abi, bytecode: artifact[code] };
}

function byExportName(names: string[], sourceOf: (name: string) => string): [string, Artifact][] {
  return names.map((name) => [
    name.replace(/^./, (first) => first.toLowerCase()),
    read(sourceOf(name), name),
  ]);
}

/** Writes a module of constants, each given as its name, value and type. */
function writeModule(name: string, constants: [string, unknown, string][]): void {
  const code = constants.map(([key, value]) => `export const ${key} = ${JSON.stringify(value)};\n`);
  const types = constants.map(([key, , type]) => `export declare const ${key}: ${type};\n`);
  writeFileSync(join(staging, `${name}.js`), code.join(""));
  writeFileSync(join(staging, `${name}.d.ts`), types.join(""));
}

/** The type that `as const` would give a JSON value. */
function constType(value: unknown): string {
  if (Array.isArray(value)) return `readonly [${value.map(constType).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `readonly ${key}: ${constType(field)}`);
  return `{ ${fields.join("; ")} }`;
}

function distinctErrors(artifacts: Artifact[]): unknown[] {
  const errors = artifacts.flatMap(({ abi }) => abi.filter((item) => item.type === "error"));
  return [...new Map(errors.map((error) => [JSON.stringify(error), error])).values()];
}

/** Renames each file into place, so that a test running meanwhile never reads half of one. */
function publish(): void {
  for (const entry of readdirSync(staging, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const from = join(entry.parentPath, entry.name);
    const to = join(root, "dist", relative(staging, from));
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
  }
}

const contracts: [string, Artifact][] = [
  ...byExportName(
    [
      "AgentAccount",
      "AgentRegistry",
      "Committees",
      "Decisions",
      "InteractionLedger",
      "RegistrationFile",
      "SourceGrants",
    ],
    (name) => `src/${name}.sol`,
  ),
  ["erc6551Registry", read("erc6551/ERC6551Registry.sol", "ERC6551Registry")],
  ...byExportName(["Mandates", "Purchases", "Runs"], (name) => `src/periphery/${name}.sol`),
];
// Nobody who uses an agent calls these, so their errors stay out of `errorsAbi`.
const fixtures = byExportName(["AgentResolver", "DeploymentFactory"], (name) => `src/${name}.sol`);
const ens = createRequire(import.meta.url)("@ensdomains/ens-archived-contracts/abis/ens/ENSRegistry.json");
const mocks: [string, Artifact][] = [
  ["ensRegistry", { abi: ens.abi, bytecode: ens.bytecode }],
  ...byExportName(["LocalUniversalResolver"], (name) => `src/testing/${name}.sol`),
  ...byExportName(
    [
      "TestToken",
      "SilentToken",
      "FalseToken",
      "FeeToken",
      "ShareToken",
      "ZeroFirstToken",
      "BareToken",
      "TestVault",
      "TestNft",
    ],
    () => "src/testing/Tokens.sol",
  ),
  ...byExportName(["TestStablecoin"], (name) => `src/testing/${name}.sol`),
  ...byExportName(["Counter", "Puller", "Reverter", "Shifty"], () => "src/testing/Targets.sol"),
  ...byExportName(["TestGovernor", "VotesToken"], () => "src/testing/Governance.sol"),
  ...byExportName(
    ["EnsV2Registry", "EnsV2Factory", "EnsV2Mirror", "EnsV2UniversalResolver"],
    () => "src/testing/EnsV2.sol",
  ),
  ...byExportName(["Escrow"], () => "src/examples/Escrow.sol"),
];
// These are never deployed, so what a state override needs of them is their runtime code.
const probe = read("src/Probe.sol", "Probe", "deployedBytecode");
const funderProbe = read("src/FunderProbe.sol", "FunderProbe", "deployedBytecode");
const reader = read("src/Reader.sol", "Reader", "deployedBytecode");
const abis: [string, unknown][] = [
  ["probe", probe.abi],
  ["reader", reader.abi],
  ...[...contracts, ...fixtures].map(([name, { abi }]): [string, unknown] => [name, abi]),
  ["errors", distinctErrors(contracts.map(([, artifact]) => artifact))],
];
const hex = `\`0x\${string}\``;

rmSync(staging, { recursive: true, force: true });
mkdirSync(staging, { recursive: true });
writeModule("index", [
  ...abis.map(([name, abi]): [string, unknown, string] => [`${name}Abi`, abi, constType(abi)]),
  ["probeCode", probe.bytecode, hex],
  ["funderProbeCode", funderProbe.bytecode, hex],
  ["readerCode", reader.bytecode, hex],
]);
writeModule(
  "bytecode",
  [...contracts, ...fixtures].map(([name, { bytecode }]) => [`${name}Bytecode`, bytecode, hex]),
);
writeModule(
  "testing",
  mocks.map(([name, mock]) => [
    name,
    mock,
    `{ readonly abi: ${constType(mock.abi)}; readonly bytecode: ${hex} }`,
  ]),
);
execFileSync("tsc", ["--project", "tsconfig.typechain.json"], { cwd: root, stdio: "inherit" });
publish();
