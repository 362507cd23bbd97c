import { createRequire } from "node:module";
import typechain from "@nomicfoundation/hardhat-typechain";
import { defineConfig } from "hardhat/config";

// The compiler comes from npm, so a build downloads nothing. Every profile is the same, so the bytecode
// that is tested is the bytecode that is deployed.
const compiler = {
  version: "0.8.37",
  path: createRequire(import.meta.url).resolve("solc/soljson.js"),
  settings: {
    evmVersion: "cancun",
    optimizer: { enabled: true, runs: 1000 },
    // The hash varies with which files were compiled together, so nobody could build the same bytecode again.
    metadata: { bytecodeHash: "none" },
  },
};

// The IR pipeline compiles slowly and runs cheaper, so in the core only the two contracts that every commit pays for use it.
const lean = {
  ...compiler,
  settings: { ...compiler.settings, viaIR: true, optimizer: { enabled: true, runs: 10_000 } },
};
// A run pays for these on every line. Settings of their own keep them out of the core's compilation.
const periphery = {
  ...compiler,
  settings: { ...compiler.settings, viaIR: true, optimizer: { enabled: true, runs: 100_000 } },
};
// Compiled apart as well, so that adding it changed no byte of those before it.
const purchases = {
  ...compiler,
  settings: { ...compiler.settings, optimizer: { enabled: true, runs: 10_000 } },
};
const profile = {
  compilers: [compiler],
  overrides: {
    "src/Decisions.sol": lean,
    "src/InteractionLedger.sol": lean,
    "src/periphery/Mandates.sol": periphery,
    "src/periphery/Purchases.sol": purchases,
    "src/periphery/Runs.sol": periphery,
  },
};

export default defineConfig({
  plugins: [typechain],
  paths: { sources: "src", tests: "test" },
  solidity: {
    profiles: { default: profile, production: profile },
    npmFilesToBuild: ["erc6551/ERC6551Registry.sol"],
  },
  typechain: { outDir: "cache/typechain" },
  test: {
    solidity: {
      fuzz: { runs: 128, seed: "0x51" },
      invariant: { runs: 24, depth: 60, failOnRevert: true },
    },
  },
});
