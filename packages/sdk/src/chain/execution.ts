import { type Confirmation, confirmationTypedData, QuorateError } from "@quorate/protocol";
import { isAddressEqual } from "viem";
import type { Connection, Signer } from "../connection.ts";
import type { Decision } from "./decisions.ts";
import { getApprover } from "./policy.ts";
import { describeRevert } from "./reverts.ts";
import { type At, call } from "./rpc.ts";
import { confirmTransaction, executeTransaction, type Payload, type Transaction } from "./transactions.ts";

/** Why executing an approved decision would revert now, as a clause, or `undefined` if it would not. */
export function checkExecution(connection: Connection, decision: Payload): Promise<string | undefined> {
  return whyReverts(connection, executeTransaction(connection, decision));
}

/** Why relaying a confirmation would revert now, as a clause, or `undefined` if it would not. */
export function checkConfirmation(
  connection: Connection,
  confirmation: Confirmation,
  at?: At,
): Promise<string | undefined> {
  return whyReverts(connection, confirmTransaction(connection, confirmation), at);
}

/** Signs a decision as its approver. Throws `forbidden`, before anything is signed, for anyone else. */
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
  const message = { decisionId, attempt, action, bounds, agentEpoch, approverEpoch };
  const signature = await signer.signTypedData(confirmationTypedData(connection.deployment, message));
  return { version: 1, agentId, decisionId, action, bounds, signature };
}

async function whyReverts(
  connection: Connection,
  { to, data }: Transaction,
  at?: At,
): Promise<string | undefined> {
  const result = await call(connection, { to, data }, at);
  return result.reverted ? describeRevert(result.data) : undefined;
}
