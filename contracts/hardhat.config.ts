import { createRequire } from "node:module";
import typechain from "@nomicfoundation/hardhat-typechain";
import { defineConfig } from "hardhat/config";
import type { HardhatPlugin } from "hardhat/types/plugins";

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

// On two cores Hardhat runs one compilation at a time, and the slowest last. The six take 250 MB each, so all start at once.
const allAtOnce: HardhatPlugin = {
  id: "all-at-once",
  hookHandlers: {
    solidity: async () => ({
      default: async () => ({
        build: (context, files, options, next) => next(context, files, { ...options, concurrency: 6 }),
      }),
    }),
  },
};

export default defineConfig({
  plugins: [typechain, allAtOnce],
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
