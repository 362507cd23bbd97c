import keystore from "@nomicfoundation/hardhat-keystore";
import verify from "@nomicfoundation/hardhat-verify";
import { configVariable, defineConfig } from "hardhat/config";
import { networks } from "./src/hardhat/networks.ts";
import { tasks } from "./src/hardhat/tasks.ts";

export default defineConfig({
  plugins: [keystore, verify],
  tasks,
  networks,
  verify: { etherscan: { apiKey: configVariable("ETHERSCAN_API_KEY") } },
});
