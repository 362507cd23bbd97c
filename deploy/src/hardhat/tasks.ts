import { task } from "hardhat/config";
import { ArgumentType } from "hardhat/types/arguments";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";

type Action<Args> = (args: Args, hre: HardhatRuntimeEnvironment) => Promise<void>;

const text = { type: ArgumentType.STRING_WITHOUT_DEFAULT, defaultValue: undefined } as const;
const record = {
  ...text,
  name: "record",
  description: "The record's file; records/<network>.json by default",
} as const;

/** Hardhat would print a stack and the error's causes, which may quote an RPC URL and its key. */
function withPlainErrors<Args>(
  load: () => Promise<{ run: Action<Args> }>,
): () => Promise<{ default: Action<Args> }> {
  return async () => {
    const [{ run }, { explain }] = await Promise.all([load(), import("./explain.ts")]);
    return {
      default: (args, hre) =>
        run(args, hre).catch((error) => {
          console.error(explain(error, hre.globalOptions.network ?? ""));
          process.exitCode = 1;
        }),
    };
  };
}

export const tasks = [
  task("deploy", "Deploy the Quorate contracts, or resume a deployment")
    .addOption({ ...text, name: "parent", description: "The ENS name that agents' names go under" })
    .addOption({
      ...text,
      name: "registrars",
      description: 'Who may mint: "anyone", or comma-separated addresses',
    })
    .addOption(record)
    .addFlag({ name: "replaceResolver", description: "Replace the parent's resolver, hiding its records" })
    .addFlag({ name: "noEns", description: "Leave ENS alone, so that wallets do not see agents' names" })
    .addFlag({ name: "dryRun", description: "Show the plan and its cost, and send nothing" })
    .addFlag({ name: "yes", description: "Accept the cost without being asked" })
    .setAction(withPlainErrors(() => import("./deploy.ts")))
    .build(),
  task("verify-sources", "Publish a deployment's source code on Etherscan")
    .addOption(record)
    .addOption({ ...text, name: "explorer", description: "The URL of another Etherscan-compatible API" })
    .setAction(withPlainErrors(() => import("./verify.ts")))
    .build(),
];
