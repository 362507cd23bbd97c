import { createRequire } from "node:module";
import typechain from "@nomicfoundation/hardhat-typechain";
import { defineConfig } from "hardhat/config";

// The compiler comes from npm, so a build downloads nothing. Every profile is the same, so the bytecode
// that is tested is the bytecode that is deployed.
const compiler = {
  version: "0.8.37",
  path: createRequire(import.meta.url).resolve("solc/soljson.js"),
  settings: { evmVersion: "cancun", optimizer: { enabled: true, runs: 1000 } },
};

export default defineConfig({
  plugins: [typechain],
  paths: { sources: "src", tests: "test" },
  solidity: {
    profiles: { default: compiler, production: compiler },
    npmFilesToBuild: ["erc6551/ERC6551Registry.sol"],
  },
  typechain: { outDir: "cache/typechain" },
  test: {
    solidity: {
      fuzz: { runs: 256, seed: "0x51" },
      invariant: { runs: 24, depth: 60, failOnRevert: true },
    },
  },
});
