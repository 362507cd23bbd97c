import { defineConfig } from "hardhat/config";

const simulated = { type: "edr-simulated" as const, accounts: [], allowBlocksWithSameTimestamp: true };

export default defineConfig({
  networks: {
    node: { ...simulated, hardfork: "prague" },
    // EIP-8037 lets a transaction's gas for new state pass the cap of EIP-7825. Hardhat still caps the sum.
    amsterdam: { ...simulated, hardfork: "amsterdam", transactionGasCap: false },
  },
});
