import {
  type Action,
  type Bound,
  type Certificate,
  type Committee,
  type Confirmation,
  parse,
  QuorateError,
  type Role,
  roles,
  schema,
} from "@quorate/protocol";
import {
  type Abi,
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  encodeFunctionData,
  type Hash,
  type Hex,
  zeroHash,
} from "viem";
import type { Connection } from "../connection.ts";
import { withBookHash } from "./book-hash.ts";
import { committeesOf, decisionsOf, ledgerOf, registryOf } from "./contracts.ts";
import type { Policy } from "./policy.ts";

/** A call that any wallet can send. Its description is an order, such as "pause agent 3". */
export type Transaction = { to: Address; data: Hex; value: bigint; description: string };

/** What the contract needs to execute a decision. */
export type Payload = { decisionId: Hash; action: Action; bounds: readonly Bound[] };

export function build<const ContractAbi extends Abi, Name extends ContractFunctionName<ContractAbi>>(
  description: string,
  { address, abi }: { address: Address; abi: ContractAbi },
  functionName: Name,
  args: ContractFunctionArgs<
    ContractAbi,
    "nonpayable" | "payable",
    Name & ContractFunctionName<ContractAbi, "nonpayable" | "payable">
  >,
): Transaction {
  try {
    return {
      to: address,
      data: encodeFunctionData({ abi, functionName, args } as never),
      value: 0n,
      description,
    };
  } catch (cause) {
    const message = `Cannot ${description}: an argument is missing or of the wrong kind. Check it against the function's type.`;
    throw new QuorateError("invalid_input", message, { cause });
  }
}

/**
 * Mints an agent. A human has no definition or committee. A clone `speaksFor` a human, whose holder sends this or
 * signed `consent`. Once it is mined, give the committee the definition with {@link publishDefinition}.
 *
 * @example
 * import { toHex } from "viem";
 *
 * const definition = Definition.parse({
 *   version: 1,
 *   salt: toHex(crypto.getRandomValues(new Uint8Array(32))),
 *   guidance: "Approve invoices from our suppliers.",
 *   executors: ["0x90F79bf6EB2c4f870365E785982E1f101E93b906"],
 *   askers: [account.address],
 *   proposers: [account.address],
 *   readers: [account.address],
 * });
 * const mint = mintTransaction(connection, {
 *   owner: account.address,
 *   label: "treasury",
 *   role: "expert",
 *   committeeId: 1,
 *   definitionHash: hashDefinition(definition),
 * });
 * await sendTransaction(connection, account, mint);
 * const { agentId } = await resolveAgent(connection, "treasury");
 * await publishDefinition(connection, nodes, { agentId, definition });
 */
export function mintTransaction(
  connection: Connection,
  agent: {
    owner: Address;
    label: string;
    role: Role;
    definitionHash?: Hash | undefined;
    committeeId?: number | undefined;
    description?: string | undefined;
    speaksFor?: number | undefined;
    consent?: Hex | undefined;
  },
): Transaction {
  const {
    owner,
    label,
    definitionHash = zeroHash,
    committeeId = 0,
    description = "",
    consent = "0x",
  } = agent;
  const [role, speaksFor] = [roles.indexOf(agent.role), BigInt(agent.speaksFor ?? 0)];
  return build(`mint ${JSON.stringify(label)}`, registryOf(connection), "mint", [
    { owner, label, role, definitionHash, committeeId, description, speaksFor, consent },
  ]);
}

/**
 * Gives an agent another definition, which cancels its open decisions. The owner sends it, and then calls
 * {@link publishDefinition}.
 *
 * @example
 * const current = await getDefinition(connection, nodes, await getAgent(connection, agentId));
 * const definition = { ...current, guidance: "Reject an invoice that has no order number." };
 * const definitionHash = hashDefinition(definition);
 * await sendTransaction(connection, account, setDefinitionTransaction(connection, { agentId, definitionHash }));
 * await publishDefinition(connection, nodes, { agentId, definition });
 */
export function setDefinitionTransaction(
  connection: Connection,
  { agentId, definitionHash }: { agentId: number; definitionHash: Hash },
): Transaction {
  return build(`set the definition of agent ${agentId}`, registryOf(connection), "setDefinition", [
    BigInt(agentId),
    definitionHash,
  ]);
}

/**
 * Replaces an agent's policy. The owner sends it. What was spent in an open window stays spent.
 *
 * @example
 * const policy: Policy = {
 *   budgets: [{ asset: USDC, perDecision: 2_000_000_000n, perPeriod: 10_000_000_000n, period: 30 * 86_400 }],
 *   anyPayee: false,
 *   payees: [payee],
 *   calls: runCalls(connection),
 *   approver: 0,
 * };
 * await sendTransaction(connection, account, setPolicyTransaction(connection, { agentId, policy }));
 */
export function setPolicyTransaction(
  connection: Connection,
  { agentId, policy }: { agentId: number; policy: Policy },
): Transaction {
  const bookHash = parse(schema.hash.optional(), policy.addressBook, "policy's address book");
  return build(`set the policy of agent ${agentId}`, decisionsOf(connection), "setPolicy", [
    BigInt(agentId),
    {
      ...policy,
      calls: withBookHash(policy.calls, bookHash),
      approver: BigInt(parse(schema.count, policy.approver, "policy's approver")),
    },
  ]);
}

/** Changes an agent's public description. The owner sends it. */
export function setDescriptionTransaction(
  connection: Connection,
  { agentId, description }: { agentId: number; description: string },
): Transaction {
  return build(`set the description of agent ${agentId}`, registryOf(connection), "setDescription", [
    BigInt(agentId),
    description,
  ]);
}

/**
 * Moves an agent to another committee, which cancels its open decisions. The owner sends it, after giving that
 * committee the history with {@link importHistory}.
 */
export function setCommitteeTransaction(
  connection: Connection,
  { agentId, committeeId }: { agentId: number; committeeId: number },
): Transaction {
  return build(`move agent ${agentId} to committee ${committeeId}`, registryOf(connection), "setCommittee", [
    BigInt(agentId),
    committeeId,
  ]);
}

/** Stops an agent's commits, executions and requests on chain. The owner sends it. */
export function pauseTransaction(connection: Connection, agentId: number): Transaction {
  return build(`pause agent ${agentId}`, registryOf(connection), "pause", [BigInt(agentId)]);
}

/** Ends a pause. The owner sends it. */
export function resumeTransaction(connection: Connection, agentId: number): Transaction {
  return build(`resume agent ${agentId}`, registryOf(connection), "resume", [BigInt(agentId)]);
}

/** Cancels an open decision. The owner or the approver sends it. */
export function cancelTransaction(connection: Connection, decisionId: Hash): Transaction {
  return build(`cancel decision ${decisionId}`, decisionsOf(connection), "cancel", [decisionId]);
}

/** With `execute`, it also runs the verdict's action if the policy allows, and reverts whole if the action does. */
export function commitTransaction(
  connection: Connection,
  { commit, signature }: Certificate,
  { execute }: { execute: boolean },
): Transaction {
  return build(
    `commit to the history of agent ${commit.agentId}`,
    ledgerOf(connection),
    execute ? "commitAndExecute" : "commit",
    [{ ...commit, agentId: BigInt(commit.agentId) }, signature],
  );
}

/** Executes an approved decision, or holds it for the approver if it no longer fits the policy. Anyone may send it. */
export function executeTransaction(
  connection: Connection,
  { decisionId, action, bounds }: Payload,
): Transaction {
  return build(`execute decision ${decisionId}`, decisionsOf(connection), "execute", [
    decisionId,
    action,
    bounds,
  ]);
}

/** Confirms an open decision, with no relayer. Anyone may send it. With the signature `0x`, only the approver may. */
export function confirmTransaction(
  connection: Connection,
  { decisionId, action, bounds, signature }: Payload & Pick<Confirmation, "signature">,
): Transaction {
  return build(`confirm decision ${decisionId}`, decisionsOf(connection), "confirm", [
    decisionId,
    action,
    bounds,
    signature,
  ]);
}

/** `signatures` are the members' own, over `committeeTypedData`, in the members' order. */
export function registerCommitteeTransaction(
  connection: Connection,
  committee: Omit<Committee, "committeeId"> & { signatures: readonly Hex[] },
): Transaction {
  const { members, threshold, key, transcript, signatures } = committee;
  return build(
    `register a ${threshold}-of-${members.length} committee`,
    committeesOf(connection),
    "register",
    [members, threshold, key, transcript, signatures],
  );
}

/** A member sends it, to move its own endpoint. */
export function setEndpointTransaction(
  connection: Connection,
  { committeeId, endpoint }: { committeeId: number; endpoint: string },
): Transaction {
  return build(
    `set a member's endpoint in committee ${committeeId}`,
    committeesOf(connection),
    "setEndpoint",
    [committeeId, endpoint],
  );
}
