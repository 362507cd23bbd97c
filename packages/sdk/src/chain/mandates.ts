import { type Action, domainOf, type Pin } from "@quorate/protocol";
import {
  type Address,
  encodeEventTopics,
  type Hash,
  type Hex,
  parseEventLogs,
  type TypedDataDefinition,
  zeroAddress,
  zeroHash,
} from "viem";
import type { Connection } from "../connection.ts";
import { mandatesOf } from "./contracts.ts";
import type { MinedLog } from "./logs.ts";
import { type At, getBlockNumber, read } from "./rpc.ts";
import { checkRun, layOutRun, type Run, runOf } from "./runs.ts";
import { searchLogs } from "./search.ts";
import { build, type Transaction } from "./transactions.ts";

/** Names a mandate. A funder has one for each agent and token. */
export type MandateId = { agentId: number; funder: Address; token: Address };

/**
 * What a funder lets an agent pay from its wallet. Limits are inclusive, `period` is in seconds, and `end` is the
 * first second without the mandate.
 */
export type Mandate = {
  perDecision: bigint;
  perPeriod: bigint;
  period: number;
  end: number;
  /** The agent's `transfers`. The mandate ends when that changes. */
  transfers: number;
  payees: readonly Address[];
  /** The funder's Zodiac Roles modifier and the role in it. Without one, the mandate draws on an allowance. */
  role?: { modifier: Address; key: Hex } | undefined;
};

/** A mandate as it stands. `live` takes no account of a pause. `spent` and `windowEnd` are zero if no window is open. */
export type MandateState = MandateId &
  Mandate & { version: number; live: boolean; spent: bigint; windowEnd: number };

/** A run under a mandate, and the last second in which its funder lets it be paid. */
export type RunApproval = Run & { funder: Address; validUntil: number };

/**
 * The latest mandate, live or ended, if there has been one.
 *
 * @example
 * const mandate = await getMandate(connection, { agentId, funder: account.address, token: USDC });
 * if (mandate?.live) console.log(`${mandate.spent} of ${mandate.perPeriod} is spent`);
 */
export async function getMandate(
  connection: Connection,
  { agentId, funder, token }: MandateId,
  at?: At,
): Promise<MandateState | undefined> {
  const args = [BigInt(agentId), funder, token] as const;
  const { mandate, ...state } = await read(
    connection,
    { ...mandatesOf(connection), functionName: "getMandate", args },
    at,
  );
  if (state.version === 0) return undefined;
  const { roles, roleKey, ...limits } = mandate;
  const role = roles === zeroAddress ? undefined : { modifier: roles, key: roleKey };
  return { agentId, funder, token, ...limits, role, ...state };
}

/** A page of the mandates that an agent has ever had, oldest first. Anyone can grant one, in any token. */
export async function listMandateIds(
  connection: Connection,
  { agentId, start = 0, count = 100 }: { agentId: number; start?: number; count?: number },
  at?: At,
): Promise<MandateId[]> {
  const args = [BigInt(agentId), BigInt(start), BigInt(count)] as const;
  const sources = await read(connection, { ...mandatesOf(connection), functionName: "sourcesOf", args }, at);
  return sources.map((source) => ({ agentId, ...source }));
}

/** The contract keeps no block of a grant, so a search for it must end somewhere. */
const MAX_SEARCH_CALLS = 24;

/** The transactions that granted a mandate and revoked it, as far as a bounded search of the logs finds them. */
export async function findMandateTxHashes(
  connection: Connection,
  { agentId, funder, token, version }: MandateState,
): Promise<Hash[]> {
  const { address, abi } = mandatesOf(connection);
  const args = { agentId: BigInt(agentId), funder, token };
  const [granted, ...id] = encodeEventTopics({ abi, eventName: "MandateGranted", args });
  const [revoked] = encodeEventTopics({ abi, eventName: "MandateRevoked" });
  const range = { fromBlock: connection.deployment.startBlock, toBlock: await getBlockNumber(connection) };
  const grantIn = (logs: MinedLog[]): MinedLog | undefined =>
    parseEventLogs({ abi, eventName: "MandateGranted", logs }).find((it) => it.args.version === version);
  const logs = await searchLogs(
    connection,
    { address, topics: [[granted, revoked], ...id], ...range },
    { isWhole: (found, calls) => calls >= MAX_SEARCH_CALLS || grantIn(found) !== undefined },
  );
  const grant = grantIn(logs);
  if (!grant) return [];
  const since = logs.filter(({ blockNumber, logIndex }) =>
    blockNumber === grant.blockNumber ? logIndex >= grant.logIndex : blockNumber > grant.blockNumber,
  );
  return [...new Set(since.map(({ transactionHash }) => transactionHash))];
}

/** The funder whose approval an action still lacks after `pin`, if it is a run above a live mandate. */
export async function getAwaitedFunder(
  connection: Connection,
  action: Action,
  pin: Pin,
  at: At = { blockHash: pin.hash },
): Promise<Address | undefined> {
  const run = runOf(connection, action);
  if (!run?.funder) return undefined;
  const { token, lines } = layOutRun(run);
  const args = [BigInt(run.agentId), run.funder, token, lines] as const;
  const [{ hold, statuses }, { validUntil }] = await Promise.all([
    checkRun(connection, run, at),
    read(connection, { ...mandatesOf(connection), functionName: "approvalOf", args }, at),
  ]);
  const wouldHelp = statuses.every((status) => status === "payable" || status === "payee-not-listed");
  return hold !== "none" && wouldHelp && validUntil <= pin.timestamp ? run.funder : undefined;
}

/**
 * Sets or replaces a mandate, which lets an agent pay runs from the sender's wallet. `Mandates` also needs the
 * funder's allowance, or its role.
 *
 * @example
 * const { transfers } = await getAgent(connection, agentId);
 * const grant = grantMandateTransaction(connection, {
 *   agentId,
 *   transfers,
 *   token: USDC,
 *   payees: [payee],
 *   perDecision: 5_000_000_000n,
 *   perPeriod: 20_000_000_000n,
 *   period: 30 * 86_400,
 *   end: Math.floor(Date.now() / 1_000) + 365 * 86_400,
 * });
 * await sendTransaction(connection, account, grant);
 */
export function grantMandateTransaction(
  connection: Connection,
  { agentId, token, role, ...limits }: Omit<MandateId, "funder"> & Mandate,
): Transaction {
  const mandate = { ...limits, roles: role?.modifier ?? zeroAddress, roleKey: role?.key ?? zeroHash };
  return build(`grant agent ${agentId} a mandate`, mandatesOf(connection), "grant", [
    BigInt(agentId),
    token,
    mandate,
  ]);
}

/** Ends a mandate. The funder sends it. It leaves the allowance, on which the funder's other mandates may rest. */
export function revokeMandateTransaction(
  connection: Connection,
  { agentId, token }: Omit<MandateId, "funder">,
): Transaction {
  return build(`revoke agent ${agentId}'s mandate`, mandatesOf(connection), "revoke", [
    BigInt(agentId),
    token,
  ]);
}

/**
 * Approves a run that is above its mandate. The funder sends it, or anyone with the funder's `signature` of
 * {@link getRunApprovalTypedData}.
 */
export function approveRunTransaction(
  connection: Connection,
  approval: RunApproval,
  signature: Hex = "0x",
): Transaction {
  const { agentId, funder, validUntil } = approval;
  const { token, lines } = layOutRun(approval);
  return build(`approve a run of agent ${agentId}`, mandatesOf(connection), "approveRun", [
    BigInt(agentId),
    funder,
    token,
    lines,
    validUntil,
    signature,
  ]);
}

/** What a funder signs to approve a run. It is good until the mandate or the run's approval next changes. */
export async function getRunApprovalTypedData(
  connection: Connection,
  approval: RunApproval,
  at?: At,
): Promise<TypedDataDefinition> {
  const { agentId, funder, validUntil } = approval;
  const { token, lines } = layOutRun(approval);
  const contract = mandatesOf(connection);
  const id = [BigInt(agentId), funder, token] as const;
  const [{ version }, { nonce }] = await Promise.all([
    read(connection, { ...contract, functionName: "getMandate", args: id }, at),
    read(connection, { ...contract, functionName: "approvalOf", args: [...id, lines] }, at),
  ]);
  return {
    domain: { ...domainOf(connection.deployment, "Decisions"), verifyingContract: contract.address },
    types: {
      RunApproval: [
        { name: "agentId", type: "uint256" },
        { name: "funder", type: "address" },
        { name: "token", type: "address" },
        { name: "lines", type: "Line[]" },
        { name: "validUntil", type: "uint40" },
        { name: "version", type: "uint32" },
        { name: "nonce", type: "uint32" },
      ],
      Line: [
        { name: "key", type: "bytes32" },
        { name: "payee", type: "address" },
        { name: "amount", type: "uint256" },
      ],
    },
    primaryType: "RunApproval",
    message: {
      agentId: BigInt(agentId),
      funder,
      token,
      lines: lines.map(({ key, payee, amount }) => ({ key, payee, amount })),
      validUntil,
      version,
      nonce,
    },
  };
}
