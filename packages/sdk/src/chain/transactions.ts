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

/** A human has no definition or committee. A clone `speaksFor` a human, whose holder sends this or signed `consent`. */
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

export function setDefinitionTransaction(
  connection: Connection,
  { agentId, definitionHash }: { agentId: number; definitionHash: Hash },
): Transaction {
  return build(`set the definition of agent ${agentId}`, registryOf(connection), "setDefinition", [
    BigInt(agentId),
    definitionHash,
  ]);
}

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

export function setDescriptionTransaction(
  connection: Connection,
  { agentId, description }: { agentId: number; description: string },
): Transaction {
  return build(`set the description of agent ${agentId}`, registryOf(connection), "setDescription", [
    BigInt(agentId),
    description,
  ]);
}

export function setCommitteeTransaction(
  connection: Connection,
  { agentId, committeeId }: { agentId: number; committeeId: number },
): Transaction {
  return build(`move agent ${agentId} to committee ${committeeId}`, registryOf(connection), "setCommittee", [
    BigInt(agentId),
    committeeId,
  ]);
}

export function pauseTransaction(connection: Connection, agentId: number): Transaction {
  return build(`pause agent ${agentId}`, registryOf(connection), "pause", [BigInt(agentId)]);
}

export function resumeTransaction(connection: Connection, agentId: number): Transaction {
  return build(`resume agent ${agentId}`, registryOf(connection), "resume", [BigInt(agentId)]);
}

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

/** Anyone may send it. With the signature `0x`, only the approver may. */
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
