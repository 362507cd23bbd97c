import { sourceGrantsAbi } from "@quorate/contracts";
import { QuorateError } from "@quorate/protocol";
import { type Address, type ContractFunctionReturnType, encodeFunctionData } from "viem";
import type { Connection } from "../connection.ts";
import { nameOf } from "./contracts.ts";
import { type At, call, read, readEach } from "./rpc.ts";
import { build, type Transaction } from "./transactions.ts";

const statuses = ["unknown", "live", "expired", "revoked"] as const;
const failureModes = ["stop", "continue"] as const;

/** What decides whether a grant's data may be shown, and to whom. */
export type GrantState = {
  grantId: number;
  /** 0 if the grant is unknown. */
  agentId: number;
  /** An expired grant can be renewed. Revocation is for good, and a transfer of the agent counts as one. */
  status: (typeof statuses)[number];
  /** `agent`: whoever may ask the agent. */
  askers: readonly Address[] | "agent";
};

/** What a source's owner consents to and declares. */
export type GrantTerms = Pick<GrantState, "askers"> & {
  purpose: string;
  /** The first second at which the grant is no longer live. */
  expires: number;
  /** The key that signs what the source returns. Each operator's config says where it is reached. */
  server: Address;
  /** How many seconds old a reading may be when it is used. */
  freshness: number;
  /** What a run does when a read fails. */
  onFailure: (typeof failureModes)[number];
};

/** An agent's permission to read a source, with its terms and its present status. */
export type Grant = GrantState & GrantTerms & { sourceId: string; owner: Address };

/** The state of each grant, in the order asked, from one call. */
export async function getGrantStates(
  connection: Connection,
  grantIds: readonly number[],
  at?: At,
): Promise<GrantState[]> {
  if (grantIds.length === 0) return [];
  const states = await read(
    connection,
    { ...grantsOf(connection), functionName: "statesOf", args: [grantIds.map(BigInt)] },
    at,
  );
  return states.map((state, index) => toState(grantIds[index] ?? 0, state));
}

/** The latest grant behind each source ID that the agent's owner has accepted, live or not. */
export async function getAgentGrants(connection: Connection, agentId: number, at?: At): Promise<Grant[]> {
  const args = [BigInt(agentId)] as const;
  return (await read(connection, { ...grantsOf(connection), functionName: "grantsTo", args }, at)).map(
    toGrant,
  );
}

/** The latest grant behind one of an agent's source IDs, live or not, if it has had one. */
export async function findGrant(
  connection: Connection,
  { agentId, sourceId }: { agentId: number; sourceId: string },
  at?: At,
): Promise<Grant | undefined> {
  const args = [BigInt(agentId), sourceId] as const;
  const grant = toGrant(
    await read(connection, { ...grantsOf(connection), functionName: "findGrant", args }, at),
  );
  return grant.status === "unknown" ? undefined : grant;
}

export async function getGrant(connection: Connection, grantId: number, at?: At): Promise<Grant> {
  const args = [BigInt(grantId)] as const;
  return toGrant(await read(connection, { ...grantsOf(connection), functionName: "getGrant", args }, at));
}

/**
 * Whether an agent's owner has accepted the source behind a live grant to another agent. The contract has no view
 * for that, but it lets a source's owner grant only what was accepted, so this simulates her doing so.
 */
export async function hasAccepted(
  connection: Connection,
  agentId: number,
  { sourceId, owner, server }: Grant,
  at?: At,
): Promise<boolean> {
  const { address: to, abi } = grantsOf(connection);
  const terms = { purpose: "-", askers: [], expires: 2 ** 40 - 1, server, freshness: 1, onFailure: 0 };
  const data = encodeFunctionData({ abi, functionName: "grant", args: [BigInt(agentId), sourceId, terms] });
  return !(await call(connection, { from: owner, to, data }, at)).reverted;
}

/** Every grant that a source's owner has made, oldest first. */
export async function getOwnerGrants(connection: Connection, owner: Address): Promise<Grant[]> {
  const contract = grantsOf(connection);
  const grantIds = await read(connection, { ...contract, functionName: "grantIdsBy", args: [owner] });
  return readEach([...grantIds], (grantId) => getGrant(connection, Number(grantId)));
}

/** Says whose source `sourceId` means. The agent's owner sends it. Their own sources need none. */
export function acceptSourceTransaction(
  connection: Connection,
  { agentId, sourceId, owner }: Pick<Grant, "agentId" | "sourceId" | "owner">,
): Transaction {
  return build(`accept ${JSON.stringify(sourceId)} for agent ${agentId}`, grantsOf(connection), "accept", [
    BigInt(agentId),
    sourceId,
    owner,
  ]);
}

/**
 * Lets an agent read a source. The source's owner sends it. It renews a grant that has not been revoked, and
 * otherwise makes a new one.
 *
 * @example
 * const grant = grantTransaction(connection, {
 *   agentId,
 *   sourceId: "invoices",
 *   purpose: "Check invoices before they are paid",
 *   askers: "agent",
 *   expires: Math.floor(Date.now() / 1_000) + 90 * 86_400,
 *   server: "0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65",
 *   freshness: 300,
 *   onFailure: "stop",
 * });
 * await sendTransaction(connection, account, grant);
 */
export function grantTransaction(
  connection: Connection,
  { agentId, sourceId, ...terms }: Pick<Grant, "agentId" | "sourceId"> & GrantTerms,
): Transaction {
  // The contract reads an empty list as everyone who may ask, the opposite of what it would mean here.
  if (terms.askers.length === 0) {
    throw new QuorateError("invalid_input", 'A grant needs an asker. List one, or give "agent".');
  }
  const askers = terms.askers === "agent" ? [] : terms.askers;
  return build(`grant ${JSON.stringify(sourceId)} to agent ${agentId}`, grantsOf(connection), "grant", [
    BigInt(agentId),
    sourceId,
    { ...terms, askers, onFailure: failureModes.indexOf(terms.onFailure) },
  ]);
}

/**
 * Ends a grant for good. The source's owner sends it.
 *
 * @example
 * const grant = await findGrant(connection, { agentId, sourceId: "invoices" });
 * if (grant) await sendTransaction(connection, account, revokeTransaction(connection, grant.grantId));
 */
export function revokeTransaction(connection: Connection, grantId: number): Transaction {
  return build(`revoke grant ${grantId}`, grantsOf(connection), "revoke", [BigInt(grantId)]);
}

function grantsOf({ deployment }: Connection): { address: Address; abi: typeof sourceGrantsAbi } {
  return { address: deployment.contracts.SourceGrants, abi: sourceGrantsAbi };
}

function toState(
  grantId: number,
  { agentId, status, askers }: { agentId: bigint; status: number; askers: readonly Address[] },
): GrantState {
  return {
    grantId,
    agentId: Number(agentId),
    status: nameOf(statuses, status),
    askers: askers.length === 0 ? "agent" : askers,
  };
}

function toGrant(grant: ContractFunctionReturnType<typeof sourceGrantsAbi, "view", "getGrant">): Grant {
  const { grantId, sourceId, owner, terms } = grant;
  return {
    ...terms,
    ...toState(Number(grantId), { ...grant, askers: terms.askers }),
    sourceId,
    owner,
    onFailure: nameOf(failureModes, terms.onFailure),
  };
}
