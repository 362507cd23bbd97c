import {
  type Agent,
  type Certificate,
  type DecisionStatus,
  isQuorateError,
  type Pin,
  type Refund,
  transferCallOf,
} from "@quorate/protocol";
import {
  type Connection,
  confirmTransaction,
  describeRevert,
  executeTransaction,
  getAgent,
  getHistoryHead,
  getPurchase,
  refundTransaction,
  type Transaction,
} from "@quorate/sdk";
import {
  type BlockWatcher,
  commitTransaction,
  getDecisionState,
  requestRpc,
  revertDataOf,
  timeAfter,
  wordsOf,
} from "@quorate/sdk/internal";
import { type Address, type Hash, type Hex, numberToHex } from "viem";
import type { Declined, Settlement, Task } from "../task.ts";

export type Call = { to: Address; data: Hex; gas: number };

export type Validated = { status: "ready"; call: Call } | Declined;

/**
 * Validates a task against the chain's latest block, and gives the call that would carry it out. `alone` keeps
 * a commit from executing its verdict. Every read is at one block, so a backend that lags cannot mislead it.
 * Throws if the RPC fails.
 */
export type Validate = (task: Task, options: { alone: boolean; latest?: Pin }) => Promise<Validated>;

/** Room for the state to change between the estimate and the block. */
const GAS_MARGIN = 1.25;

/** A payer's wallet chooses what its signature costs to check. This covers a passkey checked in Solidity. */
const MAX_SETTLEMENT_GAS = 750_000;

const obsolete = (reason: string): Declined => ({ status: "obsolete", reason });
const blocked = (reason: string): Declined => ({ status: "blocked", reason });

export function createValidator(options: {
  connection: Connection;
  blocks: BlockWatcher;
  from: Address;
  committeeIds: readonly number[];
  maxGas: number;
  serves?: ((agent: Agent) => boolean) | undefined;
}): Validate {
  const { connection, blocks, from, committeeIds, maxGas, serves } = options;

  /** An estimate runs the call, so it is also the proof that the call succeeds. */
  async function estimate({ to, data }: Pick<Transaction, "to" | "data">, latest: Pin): Promise<Validated> {
    try {
      const request = { from, to, data, gas: numberToHex(maxGas) };
      const used = await requestRpc(connection, "eth_estimateGas", [request, numberToHex(latest.number)]);
      return {
        status: "ready",
        call: { to, data, gas: Math.min(Math.ceil(Number(used) * GAS_MARGIN), maxGas) },
      };
    } catch (error) {
      if (/out ?of ?gas|gas required exceeds/i.test(wordsOf(error))) {
        return blocked(
          `The transaction needs more than ${maxGas} gas. The relayer's operator can raise relayer.maxGas.`,
        );
      }
      const revert = revertDataOf(error);
      if (revert === undefined) throw error;
      return blocked(`The transaction would revert because ${describeRevert(revert)}.`);
    }
  }

  async function getServedAgent(agentId: number, { hash: blockHash }: Pin): Promise<Agent | undefined> {
    try {
      const agent = await getAgent(connection, agentId, { blockHash });
      return (serves?.(agent) ?? true) ? agent : undefined;
    } catch (error) {
      if (!isQuorateError(error, "not_found")) throw error;
      return undefined;
    }
  }

  // A call does not carry the certificate's parent or epoch, so a member could alter them unnoticed, and
  // pass off one commit as many. Hence they are compared here, though the ledger checks the true ones.
  async function validateCommit(certificate: Certificate, alone: boolean, latest: Pin): Promise<Validated> {
    const { commit, parent, epoch } = certificate;
    if (timeAfter(latest) >= commit.validUntil) return obsolete("The certificate has expired.");

    const execute = !alone && commit.verdicts.some((verdict) => verdict.approved);
    const [agent, head, estimated] = await Promise.all([
      getServedAgent(commit.agentId, latest),
      getHistoryHead(connection, commit.agentId, { blockHash: latest.hash }),
      estimate(commitTransaction(connection, certificate, { execute }), latest),
    ]);
    if (agent && (epoch > agent.epoch || (epoch === agent.epoch && parent.length > head.length))) {
      return blocked("The certificate is ahead of the RPC's latest block.");
    }
    if (!isServed(agent)) return notServed(commit.agentId);
    if (agent?.epoch !== epoch) return obsolete("The certificate is for another epoch of the agent.");
    if (head.head !== parent.head || head.length !== parent.length)
      return obsolete("The certificate's parent is not the head of the agent's history.");
    if (estimated.status === "ready" || !execute) return estimated;
    return estimate(commitTransaction(connection, certificate, { execute: false }), latest);
  }

  async function validateDecision(
    { agentId, decisionId }: { agentId: number; decisionId: Hash },
    { transaction, open }: { transaction: Transaction; open: readonly DecisionStatus[] },
    latest: Pin,
  ): Promise<Validated> {
    const [agent, decision, estimated] = await Promise.all([
      getServedAgent(agentId, latest),
      getDecisionState(connection, decisionId, { blockHash: latest.hash }),
      estimate(transaction, latest),
    ]);
    if (!isServed(agent)) return notServed(agentId);
    if (decision?.agentId !== agentId) return blocked(`Agent ${agentId} has no such decision.`);
    if (!open.includes(decision.status)) return obsolete(`The decision is ${decision.status}.`);
    return timeAfter(latest) >= decision.deadline ? obsolete("The decision has expired.") : estimated;
  }

  async function validateSettlement({ agentId, transfer }: Settlement, latest: Pin): Promise<Validated> {
    const [agent, estimated] = await Promise.all([
      getServedAgent(agentId, latest),
      estimate(transferCallOf(transfer), latest),
    ]);
    if (!isServed(agent) || agent?.account !== transfer.to) return notServed(agentId);
    if (timeAfter(latest) >= transfer.validBefore) return obsolete("The payment has expired.");
    const isTooCostly = estimated.status === "ready" && estimated.call.gas > MAX_SETTLEMENT_GAS;
    return isTooCostly
      ? blocked(`Settling the payment needs more than ${MAX_SETTLEMENT_GAS} gas.`)
      : estimated;
  }

  /** Only the price is worth gas. Anyone could send dust to a purse again and again. */
  async function validateRefund(refund: Refund, latest: Pin): Promise<Validated> {
    if (!connection.deployment.contracts.Purchases)
      return obsolete(
        "This relayer's deployment record has no Purchases contract. Run quorate init with the newer record.",
      );
    const [agent, purchase, estimated] = await Promise.all([
      getServedAgent(refund.agentId, latest),
      getPurchase(connection, refund, { blockHash: latest.hash }),
      estimate(refundTransaction(connection, refund), latest),
    ]);
    if (!isServed(agent)) return notServed(refund.agentId);
    if (purchase?.status === "taken" || purchase?.status === "refunded")
      return obsolete(`The purchase is ${purchase.status}.`);
    return estimated;
  }

  function isServed(agent: { committeeId: number } | undefined): boolean {
    return agent !== undefined && committeeIds.includes(agent.committeeId);
  }

  return async (task, { alone, latest: given }) => {
    const latest = given ?? (await blocks.refresh()).latest;
    switch (task.kind) {
      case "commit":
        return validateCommit(task.certificate, alone, latest);
      case "confirm": {
        const transaction = confirmTransaction(connection, task.confirmation);
        return validateDecision(
          task.confirmation,
          { transaction, open: ["awaiting-human", "approved"] },
          latest,
        );
      }
      case "settle":
        return validateSettlement(task, latest);
      case "refund":
        return validateRefund(task, latest);
      case "execute":
        return validateDecision(
          task,
          { transaction: executeTransaction(connection, task), open: ["approved"] },
          latest,
        );
    }
  };
}

function notServed(agentId: number): Declined {
  return obsolete(
    `Agent ${agentId} is with none of this relayer's committees, or is not one that it serves.`,
  );
}
