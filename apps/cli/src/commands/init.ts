import { agentRegistryAbi } from "@quorate/contracts";
import { getChainDefaults, LOCAL_CHAIN_ID } from "@quorate/deploy";
import { readConfig } from "@quorate/home/config";
import { connectHome, readDeploymentFile, type Shared } from "@quorate/home/connect";
import { fundIfLocal } from "@quorate/home/gas";
import { DEFAULT_KEY, readKey, readPrivateKey } from "@quorate/home/keys";
import { plainSecretsWarning } from "@quorate/home/keys/secrets";
import { type Home, openHome } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { type Connection, createChainClient, getCommittee } from "@quorate/sdk";
import { checkDeployment, coinOf, formatCoin } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { goSolo, soloWarnings } from "../committee/solo.ts";
import { parseCommittee } from "../input/committee.ts";
import { table } from "../output/table.ts";
import type { Context, Input } from "./command.ts";

type Options = Partial<Record<"deployment" | "rpc" | "committee" | "executors" | "keyFile", string>> & {
  solo?: boolean;
};

export async function run({ folder, output }: Context, { options }: Input<[], Options>): Promise<void> {
  if (!options.deployment || !options.rpc) {
    throw invalidInput("A home needs a deployment and an RPC. Give --deployment FILE --rpc URL.");
  }
  if (options.solo && (options.committee ?? options.executors) !== undefined) {
    throw invalidInput("--solo makes its own committee and executor. Leave out --committee and --executors.");
  }
  const rpcUrl = options.rpc.trim();
  const given = readDeploymentFile(options.deployment);
  const isChosen = options.solo || options.committee || readConfig(folder)?.committeeId || given.committeeId;
  await connectHome(folder, {
    // A home keeps its settings, and one that joins another's network takes that home's.
    shared: given.settings || readConfig(folder) ? given : await withChainDefaults(given, rpcUrl),
    rpcUrl,
    committeeId: options.committee === undefined ? undefined : parseCommittee(options.committee),
    executors: options.executors?.split(","),
    privateKey: options.keyFile === undefined ? undefined : readPrivateKey(options.keyFile),
  });

  if (options.solo) await goSolo(await openHome({ folder }), output.progress);

  const home = await openHome({ folder });
  const { connection, config } = home;
  const { committeeId = null, executors, tokens, settings } = config;
  const { chainId, parentName, contracts } = config.deployment;
  const owner = readKey(folder, DEFAULT_KEY, config.deployment).file.address;
  await fundIfLocal(connection, owner);
  const balance = await connection.client.getBalance({ address: owner });
  const members = committeeId ? (await getCommittee(connection, committeeId)).members : [];
  const warnings = warningsFor(home, { owner, balance, mayMint: await mayMint(connection, owner) });
  if (options.solo) warnings.push(...(await soloWarnings(home)));
  if (committeeId && !isChosen) {
    warnings.push(
      `Committee ${committeeId} was chosen as the only one. Anyone can register one, and its members see all that an agent knows. Check them before you create an agent.`,
    );
  }

  const rows = [
    ["Names", `*.${parentName}`],
    ["Key owner", `${owner}, holding ${formatCoin(connection, balance)}`],
    ["Confirmations", String(settings.confirmations)],
    ...Object.entries(tokens),
    ...members.map(({ account, endpoint }) => [`Committee ${committeeId}`, `${account} ${endpoint}`]),
    ...executors.map((address) => ["Executor", address]),
  ];
  output.result(
    { chainId, parentName, contracts, owner, balance, committeeId, executors, tokens, settings, warnings },
    [
      `${folder} is connected to chain ${chainId}.`,
      ...table(rows, "  "),
      ...warnings,
      ...(options.solo ? ["Start the node with: quorate node"] : []),
    ],
  );
}

async function withChainDefaults({ deployment }: Shared, rpcUrl: string): Promise<Shared> {
  const client = createChainClient({ rpcUrl, chainId: deployment.chainId });
  await checkDeployment({ client, deployment });
  return { deployment, ...(await getChainDefaults(client)) };
}

async function mayMint({ client, deployment }: Connection, address: Address): Promise<boolean> {
  const registry = { address: deployment.contracts.AgentRegistry, abi: agentRegistryAbi };
  return (
    (await client.readContract({ ...registry, functionName: "isOpen" })) ||
    client.readContract({ ...registry, functionName: "isRegistrar", args: [address] })
  );
}

/** What still stands between this home and a working agent. */
function warningsFor(
  { folder, config }: Home,
  key: { owner: Address; balance: bigint; mayMint: boolean },
): string[] {
  return [
    key.balance === 0n && `${key.owner} has no ${coinOf(config).symbol} for gas. Send it some.`,
    !key.mayMint &&
      `${key.owner} is not a registrar, so it cannot mint. Add a registrar's key: quorate keys --add registrar --key-file FILE`,
    !config.committeeId &&
      "No committee is chosen. Run this again with --committee ID, or name one in each agent file.",
    config.executors.length === 0 &&
      "No executors are chosen. Run this again with --executors A,B,C, or list them in each agent file.",
    !config.deployment.contracts.ensRegistry &&
      "This deployment does not use ENS, so wallets will not see agents' names.",
    config.deployment.chainId !== LOCAL_CHAIN_ID && plainSecretsWarning(folder),
  ].filter((it) => typeof it === "string");
}
