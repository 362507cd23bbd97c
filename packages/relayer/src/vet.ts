import { agentRegistryAbi } from "@quorate/contracts";
import { type Agent, type Certificate, type DecisionStatus, isQuorateError } from "@quorate/protocol";
import {
  type Connection,
  confirmTransaction,
  describeRevert,
  executeTransaction,
  getAgent,
  getHistoryHead,
  type Transaction,
} from "@quorate/sdk";
import {
  type BlockWatcher,
  commitTransaction,
  getDecisionState,
  revertDataOf,
  timeAfter,
} from "@quorate/sdk/internal";
import { type Address, type Hash, type Hex, numberToHex } from "viem";
import { rpcAnswerOf } from "./broadcast.ts";
import type { Declined, Task } from "./task.ts";

export type Call = { to: Address; data: Hex; gas: number };

export type Vetted = { status: "ready"; call: Call } | Declined;

/**
 * Holds a task against the chain's latest block, and gives the call that would carry it out. `alone` keeps
 * a commit from executing its verdict. Throws on RPC trouble.
 */
export type Vet = (task: Task, options: { alone: boolean }) => Promise<Vetted>;

/** Room for the state to change between the estimate and the block. */
const GAS_MARGIN = 1.25;

const obsolete = (reason: string): Declined => ({ status: "obsolete", reason });
const blocked = (reason: string): Declined => ({ status: "blocked", reason });

export function createVet(options: {
  connection: Connection;
  blocks: BlockWatcher;
  from: Address;
  committeeIds: readonly number[];
  maxGas: number;
  serves?: ((agent: Agent) => boolean) | undefined;
}): Vet {
  const { connection, blocks, from, committeeIds, maxGas, serves } = options;
  const { client, deployment } = connection;

  /** An estimate runs the call, so it is also the proof that the call succeeds. */
  async function rehearse({ to, data }: Transaction): Promise<Vetted> {
    try {
      const request = { from, to, data, gas: numberToHex(maxGas) };
      const used = await client.request(
        { method: "eth_estimateGas", params: [request, "latest"] },
        { retryCount: 0 },
      );
      return {
        status: "ready",
        call: { to, data, gas: Math.min(Math.ceil(Number(used) * GAS_MARGIN), maxGas) },
      };
    } catch (error) {
      if (/out ?of ?gas|gas required exceeds/i.test(rpcAnswerOf(error) ?? "")) {
        return blocked(`It needs more than ${maxGas} gas.`);
      }
      const revert = revertDataOf(error);
      if (revert === undefined) throw error;
      return blocked(`It would revert because ${describeRevert(revert)}.`);
    }
  }

  async function standingOf(agentId: number): Promise<{ committeeId: number; epoch: number } | undefined> {
    const registry = { address: deployment.contracts.AgentRegistry, abi: agentRegistryAbi };
    try {
      if (serves) {
        const agent = await getAgent(connection, agentId);
        return serves(agent) ? agent : undefined;
      }
      return await client.readContract({ ...registry, functionName: "standingOf", args: [BigInt(agentId)] });
    } catch (error) {
      if (revertDataOf(error) === undefined && !isQuorateError(error, "not_found")) throw error;
      return undefined;
    }
  }

  // A call does not carry the certificate's parent or epoch, so a member could alter them unnoticed, and
  // pass off one commit as many. Hence they are compared here, though the ledger checks the true ones.
  async function vetCommit(certificate: Certificate, alone: boolean): Promise<Vetted> {
    const { commit, parent, epoch } = certificate;
    if (timeAfter((await blocks.current()).latest) >= commit.validUntil) return obsolete("It has expired.");

    const execute = !alone && commit.verdicts.some((verdict) => verdict.approved);
    const [standing, head, rehearsed] = await Promise.all([
      standingOf(commit.agentId),
      getHistoryHead(connection, commit.agentId),
      rehearse(commitTransaction(connection, certificate, { execute })),
    ]);
    if (standing && (epoch > standing.epoch || (epoch === standing.epoch && parent.length > head.length))) {
      return blocked("It is ahead of the RPC's latest block.");
    }
    if (!isServed(standing)) return notServed(commit.agentId);
    if (standing?.epoch !== epoch) return obsolete("It is for another epoch.");
    if (head.head !== parent.head || head.length !== parent.length)
      return obsolete("Its parent is not the head.");
    if (rehearsed.status === "ready" || !execute) return rehearsed;
    return rehearse(commitTransaction(connection, certificate, { execute: false }));
  }

  async function vetDecision(
    { agentId, decisionId }: { agentId: number; decisionId: Hash },
    { transaction, open }: { transaction: Transaction; open: readonly DecisionStatus[] },
  ): Promise<Vetted> {
    const [standing, decision, rehearsed, { latest }] = await Promise.all([
      standingOf(agentId),
      getDecisionState(connection, decisionId),
      rehearse(transaction),
      blocks.current(),
    ]);
    if (!isServed(standing)) return notServed(agentId);
    if (decision?.agentId !== agentId) return blocked(`Agent ${agentId} has no such decision.`);
    if (!open.includes(decision.status)) return obsolete(`The decision is ${decision.status}.`);
    return timeAfter(latest) >= decision.deadline ? obsolete("The decision has expired.") : rehearsed;
  }

  function isServed(standing: { committeeId: number } | undefined): boolean {
    return standing !== undefined && committeeIds.includes(standing.committeeId);
  }

  return (task, { alone }) => {
    switch (task.kind) {
      case "commit":
        return vetCommit(task.certificate, alone);
      case "confirm": {
        const transaction = confirmTransaction(connection, task.confirmation);
        return vetDecision(task.confirmation, { transaction, open: ["awaiting-human", "approved"] });
      }
      case "execute":
        return vetDecision(task, { transaction: executeTransaction(connection, task), open: ["approved"] });
    }
  };
}

function notServed(agentId: number): Declined {
  return obsolete(
    `Agent ${agentId} is with none of this relayer's committees, or is not one that it serves.`,
  );
}
