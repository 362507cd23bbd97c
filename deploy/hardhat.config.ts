import keystore from "@nomicfoundation/hardhat-keystore";
import verify from "@nomicfoundation/hardhat-verify";
import { configVariable, defineConfig } from "hardhat/config";
import { tasks } from "./src/hardhat/tasks.ts";

// Each variable is read from the environment, or else from Hardhat's keystore.
const accounts = [configVariable("DEPLOYER_PRIVATE_KEY")];

export default defineConfig({
  plugins: [keystore, verify],
  tasks,
  networks: {
    localhost: {
      type: "http",
      url: configVariable("LOCALHOST_RPC_URL", { default: "http://127.0.0.1:8545" }),
      // A local node signs with an account of its own, unless the environment has a key.
      accounts: process.env.DEPLOYER_PRIVATE_KEY ? accounts : "remote",
    },
    sepolia: { type: "http", chainId: 11_155_111, url: configVariable("SEPOLIA_RPC_URL"), accounts },
    baseSepolia: {
      type: "http",
      chainType: "op",
      chainId: 84_532,
      url: configVariable("BASE_SEPOLIA_RPC_URL"),
      accounts,
    },
  },
  verify: { etherscan: { apiKey: configVariable("ETHERSCAN_API_KEY") } },
});
