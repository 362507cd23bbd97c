import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { verifyContract } from "@nomicfoundation/hardhat-verify/verify";
import contractsConfig from "@quorate/contracts/hardhat.config";
import { describeError, QuorateError } from "@quorate/protocol";
import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import { hashBuild, hashPeripheryBuild, isPeriphery, layOut } from "../steps.ts";
import { locate, readRecord } from "./record.ts";

type Args = { record: string | undefined; explorer: string | undefined };

/** Verifies each contract that the deployment created. The explorer skips those that it has, so this can be repeated. */
export async function run(args: Args, hre: HardhatRuntimeEnvironment): Promise<void> {
  const { network, path } = locate(hre, args.record);
  const record = readRecord(path);
  const { plan, factory, salt, build, peripheryBuild = hashPeripheryBuild() } = record?.progress ?? {};
  if (!record?.contracts || !plan || !factory) {
    throw new QuorateError(
      "not_found",
      `${path} holds no finished deployment. Run \`npm run deploy:contracts\` first, or give --record.`,
    );
  }
  if (plan.ens === "local") {
    throw new QuorateError(
      "invalid_input",
      `${path} is for a local chain, which no explorer can see. Give a public chain with --network.`,
    );
  }
  if (build !== hashBuild() || peripheryBuild !== hashPeripheryBuild()) {
    throw new QuorateError(
      "conflict",
      `The contracts in ${path} are from another build. Check out the release that deployed them.`,
    );
  }

  const sources = await openContracts(hre, { network, chainId: plan.chainId, explorer: args.explorer });
  const created = [
    { name: "DeploymentFactory", address: factory, args: [salt] },
    ...layOut(plan, factory).steps.filter(({ name }) => record.contracts?.[name]),
  ];
  const failed: string[] = [];
  for (const { name, address, args } of created) {
    const folder = name === "ERC6551Registry" ? "erc6551" : isPeriphery(name) ? "src/periphery" : "src";
    const contract = `${folder}/${name}.sol:${name}`;
    await verifyContract(
      { address, contract, constructorArgs: [...args], provider: "etherscan" },
      sources,
    ).catch((error) => {
      failed.push(name);
      console.error(`${name}: ${describeError(error)}`);
    });
  }
  if (failed.length === 0) return console.log(`\nAll ${created.length} contracts are verified.`);
  throw new QuorateError(
    "refused",
    `Not verified: ${failed.join(", ")}. Fix the cause above, and run this again.`,
  );
}

/** Hardhat reads sources from its own project, so this is the contracts' project with the networks of this one. */
function openContracts(
  { userConfig }: HardhatRuntimeEnvironment,
  { network, chainId, explorer }: { network: string; chainId: number; explorer: string | undefined },
): Promise<HardhatRuntimeEnvironment> {
  const root = dirname(fileURLToPath(import.meta.resolve("@quorate/contracts/package.json")));
  const config = { ...contractsConfig, ...userConfig };
  if (explorer !== undefined) {
    const url = URL.parse(explorer)?.origin;
    if (!url?.startsWith("http")) {
      throw new QuorateError("invalid_input", "--explorer is not a URL. Give one such as https://host/api.");
    }
    const etherscan = { name: "the explorer", url, apiUrl: explorer };
    config.chainDescriptors = { [chainId]: { name: network, blockExplorers: { etherscan } } };
  }
  return createHardhatRuntimeEnvironment(config, { network }, root);
}
