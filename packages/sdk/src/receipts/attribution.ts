// Whose ledger a receipt names. Its maker may have deployed any of these contracts, so no answer is taken on trust.
import {
  agentAccountAbi,
  agentRegistryAbi,
  agentResolverAbi,
  decisionsAbi,
  interactionLedgerAbi,
} from "@quorate/contracts";
import {
  type Abi,
  type Address,
  bytesToHex,
  type ContractFunctionName,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeFunctionData,
  parseAbi,
} from "viem";
import { normalize, packetToBytes } from "viem/ens";
import { call } from "../chain/rpc.ts";
import type { Connection } from "../connection.ts";
import { falseReceipt } from "./receipt.ts";

const universalResolverAbi = parseAbi([
  "function findResolver(bytes name) view returns (address, bytes32, uint256)",
]);

/** What a view returns, or `undefined` if the contract is absent, reverts or answers in another shape. */
async function tryRead<const ContractAbi extends Abi, Name extends ContractFunctionName<ContractAbi, "view">>(
  connection: Connection,
  to: Address | undefined,
  abi: ContractAbi,
  functionName: Name,
  ...args: unknown[]
): Promise<ContractFunctionReturnType<ContractAbi, "view", Name> | undefined> {
  if (!to) return undefined;
  const view = { abi, functionName, args };
  const { reverted, data } = await call(connection, { to, data: encodeFunctionData(view as never) });
  try {
    return reverted ? undefined : (decodeFunctionResult({ ...view, data } as never) as never);
  } catch {
    return undefined;
  }
}

/** The registry that a ledger serves, and the name that it gives an agent, which is empty if there is none. */
export async function getAttribution(
  connection: Connection,
  ledger: Address,
  agentId: number,
): Promise<{ registry: Address; name: string }> {
  const registry = await tryRead(connection, ledger, interactionLedgerAbi, "registry");
  // Any contract can name a registry. A registry names just one ledger, by way of its agents' accounts.
  const account = await tryRead(connection, registry, agentRegistryAbi, "accountImplementation");
  const decisions = await tryRead(connection, account, agentAccountAbi, "decisions");
  if (!registry || (await tryRead(connection, decisions, decisionsAbi, "ledger")) !== ledger) {
    throw falseReceipt(
      `${ledger} is not the ledger of ${registry ? `registry ${registry}` : "any registry"}`,
    );
  }
  const [agent, parentName] = await Promise.all([
    tryRead(connection, registry, agentRegistryAbi, "getAgent", BigInt(agentId)),
    tryRead(connection, registry, agentRegistryAbi, "parentName"),
  ]);
  if (!agent) throw falseReceipt(`registry ${registry} has no agent ${agentId}`);
  const name = `${agent.label}.${parentName}`;
  return { registry, name: agent.label && parentName && isNormal(name) ? name : "" };
}

/** One that is not could hide a look-alike letter, or a sentence of its own. */
function isNormal(name: string): boolean {
  try {
    return name.length <= 255 && normalize(name) === name;
  } catch {
    return false;
  }
}

/**
 * The registry to which ENS leads a name. This asks the resolver, and not for the name's ENSIP-25 record, since an
 * agent's owner can set that record for any registry and it would outlast a sale.
 */
export async function getRegistryInEns(
  connection: Connection,
  universalResolver: Address,
  name: string,
): Promise<Address | undefined> {
  const packet = bytesToHex(packetToBytes(name));
  const found = await tryRead(connection, universalResolver, universalResolverAbi, "findResolver", packet);
  return tryRead(connection, found?.[0], agentResolverAbi, "registry");
}
