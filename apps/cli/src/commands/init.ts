import { agentRegistryAbi } from "@quorate/contracts";
import { type Connection, getCommittee } from "@quorate/sdk";
import { type Address, formatEther } from "viem";
import { connectHome, readDeploymentFile } from "../home/connect.ts";
import { fundIfLocal } from "../home/gas.ts";
import { readPrivateKey } from "../home/keys.ts";
import { type Home, openHome } from "../home/open.ts";
import { invalid, quote } from "../input/invalid.ts";
import { table } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

type Options = Partial<Record<"deployment" | "rpc" | "committee" | "executors" | "keyFile", string>>;

export async function run({ folder, output }: Context, { options }: Input<[], Options>): Promise<void> {
  if (!options.deployment || !options.rpc) {
    throw invalid("A home needs a deployment and an RPC. Give --deployment FILE --rpc URL.");
  }
  await connectHome(folder, {
    shared: readDeploymentFile(options.deployment),
    rpcUrl: options.rpc.trim(),
    committeeId: options.committee === undefined ? undefined : parseCommittee(options.committee),
    executors: options.executors?.split(","),
    privateKey: options.keyFile === undefined ? undefined : readPrivateKey(options.keyFile),
  });

  const home = await openHome({ folder });
  const { connection, config } = home;
  const { committeeId = null, executors } = config;
  const { chainId, parentName, contracts } = config.deployment;
  const owner = home.signer().address;
  await fundIfLocal(connection, owner);
  const balance = await connection.client.getBalance({ address: owner });
  const members = committeeId ? (await getCommittee(connection, committeeId)).members : [];
  const warnings = warningsFor(home, { owner, balance, mayMint: await mayMint(connection, owner) });

  const rows = [
    ["Names", `*.${parentName}`],
    ["Key owner", `${owner}, holding ${formatEther(balance)} ETH`],
    ...members.map(({ account, endpoint }) => [`Committee ${committeeId}`, `${account} ${endpoint}`]),
    ...executors.map((address) => ["Executor", address]),
  ];
  output.result({ chainId, parentName, contracts, owner, balance, committeeId, executors, warnings }, [
    `${folder} is connected to chain ${chainId}.`,
    ...table(rows, "  "),
    ...warnings,
  ]);
}

function parseCommittee(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed.trim())) return Number(typed);
  throw invalid(`${quote(typed)} is not a committee's ID. Give a number from 1.`);
}

async function mayMint({ client, deployment }: Connection, address: Address): Promise<boolean> {
  const registry = { address: deployment.contracts.AgentRegistry, abi: agentRegistryAbi };
  return (
    (await client.readContract({ ...registry, functionName: "isOpen" })) ||
    client.readContract({ ...registry, functionName: "isRegistrar", args: [address] })
  );
}

/** What still stands between this home and a working agent. */
function warningsFor({ config }: Home, key: { owner: Address; balance: bigint; mayMint: boolean }): string[] {
  return [
    key.balance === 0n && `${key.owner} has no ETH for gas. Send it some.`,
    !key.mayMint &&
      `${key.owner} is not a registrar, so it cannot mint. Add a registrar's key: quorate keys --add registrar --key-file FILE`,
    !config.committeeId &&
      "No committee is chosen. Run this again with --committee ID, or name one in each agent file.",
    config.executors.length === 0 &&
      "No executors are chosen. Run this again with --executors A,B,C, or list them in each agent file.",
    !config.deployment.contracts.ensRegistry &&
      "ENS is not on this chain, so wallets will not see agents' names.",
  ].filter((it) => it !== false);
}
