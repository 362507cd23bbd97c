import {
  DEFAULT_DEADLINE_SECONDS,
  type Proposal,
  parse,
  Request,
  RequestBody,
  randomHash,
  requestTypedData,
  sessionOf,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { getPin, timeAfter } from "../blocks.ts";
import type { Connection, Signer } from "../connection.ts";

export type RequestOptions = {
  agentId: number;
  /** The name of the conversation whose short-term memory applies. It is `default` if left out. */
  session?: string | undefined;
  /** How long the agent has to answer. It is 300 if left out. */
  deadlineSeconds?: number | undefined;
  /** Refuses the request if the agent's history has moved from this head. */
  expectedHead?: Hash | undefined;
};

export async function signRequest(
  connection: Connection,
  signer: Signer,
  options: RequestOptions & { text: string; proposal?: Proposal },
): Promise<Request> {
  const { agentId, text, proposal, expectedHead, session = "default" } = options;
  const fields = {
    version: 1,
    agentId,
    asker: signer.address,
    session: sessionOf(agentId, session),
    text,
    ...(proposal && { proposal }),
    ...(expectedHead && { expectedHead }),
    deadline: timeAfter(await getPin(connection)) + (options.deadlineSeconds ?? DEFAULT_DEADLINE_SECONDS),
    nonce: randomHash(),
  };
  const body = parse(RequestBody, fields, "request");
  const signature = await signer.signTypedData(requestTypedData(connection.deployment, body));
  return parse(Request, { ...body, sessionName: session, origin: { kind: "signed", signature } }, "request");
}
