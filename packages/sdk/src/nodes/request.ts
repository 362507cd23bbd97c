import {
  cloneSessionOf,
  DEFAULT_DEADLINE_SECONDS,
  joinGrants,
  type Proposal,
  parse,
  Request,
  RequestBody,
  randomHash,
  requestTypedData,
  sessionOf,
  type TeamTurn,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { getPin, timeAfter } from "../blocks.ts";
import type { Connection, Signer } from "../connection.ts";

/** The options that every signed request takes. */
export type RequestOptions = {
  agentId: number;
  /** The name of the conversation whose short-term memory applies. It is `default` if left out. */
  session?: string | undefined;
  /** How long the agent has to answer. It is 300 if left out. */
  deadlineSeconds?: number | undefined;
  /** Refuses the request if the agent's history has moved from this head. */
  expectedHead?: Hash | undefined;
};

/**
 * Signs a request, and sends nothing. Use it with {@link sendRequest} to keep a request that is safe to send again.
 *
 * @example
 * const request = await signRequest(connection, account, { agentId, text: "Which invoices are due?" });
 * const { response } = await sendRequest(connection, nodes, request, { signal: AbortSignal.timeout(60_000) });
 */
export async function signRequest(
  connection: Connection,
  signer: Signer,
  options: RequestOptions & {
    text: string;
    proposal?: Proposal;
    turn?: TeamTurn;
    payer?: Address | undefined;
    grants?: readonly number[];
  },
): Promise<Request> {
  const { agentId, text, proposal, expectedHead, turn, payer, session = "default" } = options;
  const grants = joinGrants(options.grants);
  const isGroup = turn?.key.startsWith("clone-") === true;
  const latest = await getPin(connection);
  const fields = {
    version: 1,
    agentId,
    asker: signer.address,
    session: turn && isGroup ? cloneSessionOf(agentId, turn.members) : sessionOf(agentId, session),
    text,
    ...(proposal && { proposal }),
    ...(turn && { turn }),
    ...(payer && { payer }),
    ...(grants && { grants }),
    ...(expectedHead && { expectedHead }),
    seenBlock: latest.number,
    deadline: timeAfter(latest) + (options.deadlineSeconds ?? DEFAULT_DEADLINE_SECONDS),
    nonce: randomHash(),
  };
  const body = parse(RequestBody, fields, "request");
  const signature = await signer.signTypedData(requestTypedData(connection.deployment, body));
  return parse(
    Request,
    { ...body, ...(!isGroup && { sessionName: session }), origin: { kind: "signed", signature } },
    "request",
  );
}
