import {
  type Answered,
  bodyOfDelivery,
  type Cause,
  createCache,
  type Delivery,
  hashRecord,
  isDelivery,
  keepOnErasure,
  memo,
  type Request,
  recoverSigner,
  requestFromReply,
  requestIdOf,
  requestsFromDirective,
  requestTypedData,
  sameJson,
} from "@quorate/protocol";
import { type Connection, getAgent, getPurchase, purchaseOf } from "@quorate/sdk";
import { getEntries, getRequestMade, isSignedBy, wasInEpoch } from "@quorate/sdk/internal";
import { type Address, type Hash, hashTypedData } from "viem";
import { proveTrigger } from "./occasions.ts";

/** A signature is checked once. The other proofs rest on the chain, which a reorg can change. */
const signed = new WeakSet<Request>();

/** Whether a request is what its origin says: signed by its asker, made on chain, or caused by a landed record or a trigger. */
export async function isAuthentic(connection: Connection, request: Request): Promise<boolean> {
  const { origin, asker } = request;
  switch (origin.kind) {
    case "signed": {
      if (signed.has(request)) return true;
      const { deployment } = connection;
      const isSigned =
        (await recoverSigner(requestIdOf(deployment, request), origin.signature)) === asker ||
        (await isSignedBy(connection, asker, requestTypedData(deployment, request), origin.signature));
      if (isSigned) signed.add(request);
      return isSigned;
    }
    case "chain":
      return sameJson(request, await getRequestMade(connection, origin.id));
    case "directive":
      return sameJson(request, await proveDirective(connection, origin.cause, request.nonce));
    case "trigger":
      return sameJson(request, await proveTrigger(connection, request.agentId, origin));
    case "reply":
      return sameJson(
        request,
        isDelivery(origin.answer)
          ? await proveDelivery(connection, { ...origin, answer: origin.answer }, request.text)
          : await proveReply(connection, origin.cause, origin.answer),
      );
  }
}

async function isOnChain(connection: Connection, proof: Cause | Answered): Promise<boolean> {
  const { seq, blockNumber, header } = proof;
  const query = { agentId: header.job.agentId, fromBlock: blockNumber, toBlock: blockNumber };
  return (await getEntries(connection, query)).some(
    (it) => it.seq === seq && it.record === hashRecord(proof),
  );
}

async function proveDirective(
  connection: Connection,
  cause: Cause,
  nonce?: Hash,
): Promise<Request | undefined> {
  const request = requestsFromDirective(cause).find((it) => nonce === undefined || it.nonce === nonce);
  if (!request || !(await isOnChain(connection, cause))) return undefined;
  const parent = await getAgent(connection, cause.header.job.agentId);
  // Another agent's committee can sign anything, so it may speak for that agent's account and no one else.
  const maySpeak = request.agentId === parent.agentId || request.asker === parent.account;
  const isCurrent = maySpeak && parent.epoch === cause.header.epoch;
  return isCurrent && (await landedInOwnEpoch(connection, cause)) ? request : undefined;
}

/** Remembered, since the RPC may drop the state that shows it while the follow-up is still open. */
const epochChecks = keepOnErasure(createCache<Promise<boolean>>(10_000));

/** A header's epoch is only its committee's word, and an outgoing committee could name its successor's. */
async function landedInOwnEpoch(connection: Connection, cause: Cause): Promise<boolean> {
  const { job, epoch } = cause.header;
  const key = `${hashRecord(cause)} ${cause.blockNumber}`;
  return memo(epochChecks, key, () =>
    wasInEpoch(connection, { agentId: job.agentId, epoch, beforeBlock: cause.blockNumber }),
  );
}

/** Only who said it can be proved. The text is that member's word, and so stays marked unverified. */
async function proveDelivery(
  connection: Connection,
  origin: { kind: "reply"; from: Address; cause: Cause; answer: Delivery },
  text: string,
): Promise<Request | undefined> {
  const { from, cause, answer } = origin;
  const proposal = (await proveDirective(connection, cause))?.proposal;
  const order = proposal && purchaseOf(connection, proposal.action);
  if (order?.agentId !== cause.header.job.agentId || ![order.payee, order.caller].includes(from))
    return undefined;
  const state = await getPurchase(connection, order);
  const body = state && bodyOfDelivery(cause, { ...state, from, text, blockNumber: answer.blockNumber });
  if (!body) return undefined;
  const digest = hashTypedData(requestTypedData(connection.deployment, body, "reply"));
  return (await recoverSigner(digest, answer.signature)) === order.caller ? { ...body, origin } : undefined;
}

async function proveReply(
  connection: Connection,
  cause: Cause,
  answer: Answered,
): Promise<Request | undefined> {
  const question = await proveDirective(connection, cause);
  const { agentId, requestId } = answer.header.job;
  if (question?.agentId !== agentId || agentId === cause.header.job.agentId) return undefined;
  if (requestIdOf(connection.deployment, question) !== requestId) return undefined;
  if (!(await isOnChain(connection, answer))) return undefined;
  return requestFromReply(cause, answer, (await getAgent(connection, agentId)).account);
}
