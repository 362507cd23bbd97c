import { failedBefore } from "@quorate/protocol";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import type { Interaction } from "./interaction.ts";
import { type RequestOptions, signRequest } from "./request.ts";
import { type SendOptions, sendNew } from "./send.ts";

/**
 * Asks an agent, and gives its answer once that is on chain.
 *
 * @example
 * const { response, seq } = await ask(connection, nodes, {
 *   agentId,
 *   text: "When is the supplier paid?",
 *   session: "finance",
 * });
 */
export async function ask(
  connection: Connection,
  nodes: NodeClient,
  options: RequestOptions & SendOptions & { text: string },
): Promise<Interaction> {
  const request = await signRequest(connection, nodes.signer, options).catch(failedBefore);
  return sendNew(connection, nodes, request, options);
}
