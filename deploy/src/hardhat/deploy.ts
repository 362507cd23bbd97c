import { createInterface } from "node:readline/promises";
import { addresses } from "@ensdomains/ensjs/contracts";
import { parse, QuorateError, schema } from "@quorate/protocol";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import { type Address, createPublicClient, createWalletClient, custom, getAddress } from "viem";
import { LOCAL_CHAIN_ID } from "../anvil/process.ts";
import { type DeployOptions, deploy, previewDeployment } from "../deploy.ts";
import type { Plan, Progress } from "../plan.ts";
import { describeEvent } from "./describe.ts";
import { coinOf } from "./networks.ts";
import { locate, readRecord, writeRecord } from "./record.ts";

type Args = {
  parent: string | undefined;
  registrars: string | undefined;
  record: string | undefined;
  replaceResolver: boolean;
  noEns: boolean;
  dryRun: boolean;
  yes: boolean;
};

/** ICANN keeps `.internal` for private use, so no wallet will resolve such a name to a stranger's address. */
const PRIVATE_PARENT = "quorate.internal";

export async function run(args: Args, hre: HardhatRuntimeEnvironment): Promise<void> {
  const { network, path } = locate(hre, args.record);
  const record = readRecord(path);
  let progress = record?.progress;
  await checkKey(hre, network);
  const { provider } = await hre.network.create();
  const [account] = await provider.request({ method: "eth_accounts" });
  if (!account) {
    throw new QuorateError("invalid_input", `${network} has no account. Set DEPLOYER_PRIVATE_KEY.`);
  }
  const transport = custom(provider, { retryCount: 0 });
  const client = createPublicClient({ transport, ccipRead: false });
  const wallet = createWalletClient({ transport, account: getAddress(account) });
  const chainId = await client.getChainId();
  const coin = coinOf(network);

  const options: DeployOptions = {
    client,
    wallet,
    ...choose(args, { chainId, deployer: wallet.account.address, begun: progress?.plan }),
    replaceResolver: args.replaceResolver,
    skipNames: args.noEns,
    coin,
    resume: progress,
    save(next) {
      progress = next;
      // A finished record keeps its addresses while the periphery is added, since nodes may be reading it.
      writeRecord(path, { ...record, version: 1, progress });
    },
    confirm: () => (args.yes || chainId === LOCAL_CHAIN_ID ? undefined : ask()),
    onEvent: (event) => console.log(describeEvent(event, coin).join("\n")),
  };
  if (args.dryRun) return previewDeployment(options);
  const deployment = await deploy(options);
  // It has saved by now, unless it resumed.
  writeRecord(path, { ...deployment, progress: progress as Progress });
  console.log(`\nThe contracts passed their check. The record is ${path}`);
  console.log(`Next: quorate init --deployment ${path} --rpc URL`);
}

/** Hardhat takes hex of any length, and its signer then fails without naming the key. */
async function checkKey(hre: HardhatRuntimeEnvironment, network: string): Promise<void> {
  const config = hre.config.networks[network];
  const [key] = config?.type === "http" && Array.isArray(config.accounts) ? config.accounts : [];
  if (!key || /^(0x)?[\da-f]{64}$/i.test((await key.get()).trim())) return;
  throw new QuorateError(
    "invalid_input",
    "DEPLOYER_PRIVATE_KEY is not a private key. Set it to 64 hex digits, with or without 0x.",
  );
}

/** What a flag leaves out is as the deployment was begun, or else the chain's default. */
function choose(
  args: Args,
  { chainId, deployer, begun }: { chainId: number; deployer: Address; begun: Plan | undefined },
): Pick<DeployOptions, "parentName" | "registrars" | "ens"> {
  const isLocal = chainId === LOCAL_CHAIN_ID;
  const ens = begun?.ens ?? (args.noEns ? "elsewhere" : isLocal ? "local" : ensOn(chainId));
  const usualParent = isLocal ? "quorate.eth" : ens === "elsewhere" ? PRIVATE_PARENT : undefined;
  const parentName = args.parent ?? begun?.parentName ?? usualParent;
  if (parentName === undefined) {
    throw new QuorateError(
      "invalid_input",
      "Agents need a parent name. Give --parent agents.example.eth, or pass --no-ens.",
    );
  }
  const registrars = parseRegistrars(args.registrars) ?? begun?.registrars ?? (isLocal ? [] : [deployer]);
  return { parentName, registrars: registrars.length === 0 ? "anyone" : registrars, ens };
}

function parseRegistrars(typed: string | undefined): Address[] | undefined {
  if (typed === undefined) return undefined;
  if (typed === "anyone") return [];
  return typed.split(",").map((it) => parse(schema.address, it.trim(), "--registrars"));
}

function ensOn(chainId: number): Plan["ens"] {
  if (!(chainId in addresses)) return "elsewhere";
  const { ensRegistry, ensUniversalResolver, ensNameWrapper } = addresses[chainId as keyof typeof addresses];
  return {
    registry: getAddress(ensRegistry.address),
    universalResolver: getAddress(ensUniversalResolver.address),
    nameWrapper: getAddress(ensNameWrapper.address),
  };
}

async function ask(): Promise<void> {
  if (process.stdin.isTTY) {
    const terminal = createInterface({ input: process.stdin, output: process.stdout });
    const answer = await terminal.question("Send these? [y/N] ").finally(() => terminal.close());
    if (/^y(es)?$/i.test(answer.trim())) return;
  }
  throw new QuorateError(
    "refused",
    "The cost was not accepted, so nothing was sent. Pass --yes to accept it.",
  );
}
