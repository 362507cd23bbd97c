import { defineConfig } from "hardhat/config";

export default defineConfig({
  networks: {
    node: { type: "edr-simulated", hardfork: "prague", accounts: [], allowBlocksWithSameTimestamp: true },
  },
});
