import {
  Action,
  describeCause,
  failedAfter,
  failedBefore,
  isQuorateError,
  isRetryable,
  type LineName,
  parse,
  QuorateError,
  sameJson,
} from "@quorate/protocol";
import { type Decision, findDecision } from "../chain/index.ts";
import { reread } from "../chain/reread.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { type DecisionReport, explainDecision } from "./decisions.ts";
import { DID_NOT, howToFind, mayStill } from "./ending.ts";
import { withHints } from "./hints.ts";
import { awaitDecision, awaitOutcome } from "./outcome.ts";
import { type RequestOptions, signRequest } from "./request.ts";
import { type SendOptions, sendNew } from "./send.ts";
import { findUndecided } from "./withdraw.ts";

/** The options of {@link propose}. */
export type ProposeOptions = RequestOptions &
  SendOptions & {
    /** Names the decision, such as `invoice-42`. A key executes at most once, for ever. */
    key: string;
    action: Pick<Action, "target"> & Partial<Action>;
    text?: string | undefined;
    /** How far each balance may move from the simulation, in hundredths of a percent. It is 0 if left out. */
    toleranceBps?: number | undefined;
    /** Starts a new attempt if the last was rejected, cancelled or expired. */
    retry?: boolean | undefined;
  };

/**
 * Proposes an action, and waits until it is executed, rejected, waiting for a person or unable to run.
 * A key that was sent before gives its outcome, so the call is safe to repeat.
 *
 * @example
 * import { parseEther } from "viem";
 *
 * const decision = await propose(connection, nodes, {
 *   agentId,
 *   key: "invoice-42",
 *   text: "Hosting for March",
 *   action: { target: payee, value: parseEther("0.1") },
 * });
 * if (decision.status === "rejected") console.log(decision.reason);
 * if (decision.status === "awaiting-human") console.log(decision.hold);
 */
export function propose(
  connection: Connection,
  nodes: NodeClient,
  options: ProposeOptions,
): Promise<DecisionReport> {
  return proposeNamed(connection, nodes, options, undefined);
}

/** {@link propose}, with the names of a run's lines. */
export async function proposeNamed(
  given: Connection,
  nodes: NodeClient,
  options: ProposeOptions,
  lines: LineName[] | undefined,
): Promise<DecisionReport> {
  const connection = withHints(given, nodes);
  const { agentId, key, text = "", toleranceBps = 0, retry = false } = options;
  const action = parse(Action, options.action, "action");
  const find = (): Promise<Decision | undefined> =>
    findDecision(connection, { agentId, key, proposer: nodes.signer.address });

  const last = await find().catch(failedBefore);
  if (last && !(retry && isRetryable(last.status))) return repeat(connection, nodes, last, { key, action });

  const proposal = { key, attempt: (last?.attempt ?? 0) + 1, action, toleranceBps, ...(lines && { lines }) };
  const request = await signRequest(connection, nodes.signer, { ...options, text, proposal }).catch(
    failedBefore,
  );
  try {
    return await awaitDecision(connection, await sendNew(connection, nodes, request, options));
  } catch (error) {
    if (!isQuorateError(error) || (error.outcome !== "did-not" && error.code !== "already_decided"))
      throw error;
    // This request is refused, but the caller cares for the key, which an earlier call may have sent too.
    const others = await findUndecided(connection, nodes, { agentId, key }).catch(() => []);
    const rival = await reread(find).catch(() => undefined);
    if (rival && (rival.attempt >= proposal.attempt || error.code === "already_decided"))
      return repeat(connection, nodes, rival, { key, action });
    const earlier = others.find(
      (it) =>
        it.outcome !== "did-not" && it.request.asker === request.asker && it.request.nonce !== request.nonce,
    );
    if (!earlier) throw error;
    const why = `${describeCause(error).replace(` ${DID_NOT}`, "")} But an earlier call proposed the same key.`;
    throw mayStill(earlier, error.code, why, error);
  }
}

async function repeat(
  connection: Connection,
  nodes: NodeClient,
  last: Decision,
  { key, action }: { key: string; action: Action },
): Promise<DecisionReport> {
  const subject = { agentId: last.agentId, key };
  if (!sameJson(last.action, action)) {
    const fix = isRetryable(last.status)
      ? "Retry it to start a new attempt, or use another key."
      : "Use another key.";
    throw new QuorateError(
      "already_decided",
      `The key ${JSON.stringify(key)} was used for a different action, which is ${last.status}. ${fix}`,
      { outcome: "did-not", subject },
    );
  }
  try {
    const { decision, ...standing } = await awaitOutcome(connection, last.decisionId);
    return {
      ...(await reread(() => explainDecision(connection, nodes, decision))),
      key,
      ...standing,
      repeated: true,
    };
  } catch (error) {
    const words = `The key ${JSON.stringify(key)} was committed before, and is ${last.status}: see ${howToFind(subject)}.`;
    throw failedAfter(error, { words, outcome: "happened", subject });
  }
}
