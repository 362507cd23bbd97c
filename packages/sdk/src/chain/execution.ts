import { type Confirmation, confirmationTypedData, QuorateError } from "@quorate/protocol";
import { isAddressEqual } from "viem";
import type { Connection, Signer } from "../connection.ts";
import { getAgent } from "./agents.ts";
import { explainLeftOverAllowance } from "./allowance.ts";
import { type Decision, getDecisionState } from "./decisions.ts";
import { getApprover } from "./policy.ts";
import { describeRevert } from "./reverts.ts";
import { type At, call } from "./rpc.ts";
import { confirmTransaction, executeTransaction, type Payload, type Transaction } from "./transactions.ts";

/** Why executing an approved decision would revert now, as a clause, or `undefined` if it would not. */
export async function checkExecution(connection: Connection, decision: Payload): Promise<string | undefined> {
  return withCause(
    connection,
    decision,
    await whyReverts(connection, executeTransaction(connection, decision)),
  );
}

/** Why relaying a confirmation would revert now, as a clause, or `undefined` if it would not. */
export async function checkConfirmation(
  connection: Connection,
  confirmation: Confirmation,
  at?: At,
): Promise<string | undefined> {
  const reason = await whyReverts(connection, confirmTransaction(connection, confirmation), at);
  return withCause(connection, confirmation, reason, at);
}

/**
 * Signs this very attempt of a decision, as its approver. Before anything is signed, it throws `forbidden` for
 * anyone else, and `conflict` if the decision has been tried again since it was read.
 */
export async function signConfirmation(
  connection: Connection,
  signer: Signer,
  decision: Decision,
): Promise<Confirmation> {
  const { agentId, decisionId, attempt, action, bounds, epoch: agentEpoch } = decision;
  const { holder, humanEpoch: approverEpoch } = await getApprover(connection, agentId);
  if (!isAddressEqual(holder, signer.address)) {
    throw new QuorateError(
      "forbidden",
      `The approver of agent ${agentId} is ${holder}, not ${signer.address}. Confirm with the approver's key.`,
    );
  }
  const now = await getDecisionState(connection, decisionId);
  if (now && now.attempt > attempt) {
    throw new QuorateError(
      "conflict",
      `Attempt ${attempt} of decision ${decisionId} is over, and attempt ${now.attempt} may do something else. Read the new terms before you sign.`,
    );
  }
  const message = { decisionId, attempt, action, bounds, agentEpoch, approverEpoch };
  const signature = await signer.signTypedData(confirmationTypedData(connection.deployment, message));
  return { version: 1, agentId, decisionId, action, bounds, signature };
}

/** A reason for reverting, with the cause if that is an allowance that was left over after the simulation. */
async function withCause(
  connection: Connection,
  { decisionId, action }: Payload,
  reason: string | undefined,
  at?: At,
): Promise<string | undefined> {
  const state = reason && action.allowance > 0n && (await getDecisionState(connection, decisionId, at));
  if (!state) return reason;
  const cause = await explainLeftOverAllowance(
    connection,
    await getAgent(connection, state.agentId, at),
    action,
    at,
  );
  return cause ? `${reason}, and ${cause}` : reason;
}

async function whyReverts(
  connection: Connection,
  { to, data }: Transaction,
  at?: At,
): Promise<string | undefined> {
  const result = await call(connection, { to, data }, at);
  return result.reverted ? describeRevert(result.data) : undefined;
}
