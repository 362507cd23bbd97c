import { type Agent, committerRoutes, isQuorateError, QuorateError, type Request } from "@quorate/protocol";
import { type Interaction, sendRequest, signRequest } from "@quorate/sdk";
import type { Network } from "../../../data/network.ts";
import { committeeOf } from "../../../data/records.ts";
import type { Wallet } from "../../../wallet/session.tsx";
import { isDeclined } from "../../../words/text.ts";

const MEMBER_MS = 5_000;

/**
 * Asks in one session. Until a request is known to have ended, the same text is sent as the same signed request, so a
 * second press of Send cannot make a second interaction.
 */
export function createAsker(
  network: Network,
  { nodes }: Wallet,
  session: string,
): (agent: Agent, text: string) => Promise<Interaction> {
  const { connection } = network;
  const unsettled = new Map<string, Request>();

  /** A refusal by the whole committee costs a wallet prompt for each member, so a stranger hears the first one's. */
  async function offer(agent: Agent, request: Request): Promise<void> {
    const [first] = (await committeeOf(network, agent)).members;
    if (!first) return;
    await nodes
      .call(first, committerRoutes.submitRequest, { request }, { timeoutMs: MEMBER_MS })
      .catch((error) => {
        if (isDeclined(error)) throw error;
        if (!isQuorateError(error, "forbidden")) return;
        throw new QuorateError(
          "forbidden",
          `${error.message} That is one member's word: send it again to ask the others.`,
        );
      });
  }

  return async (agent, text) => {
    await committeeOf(network, agent);
    let request = unsettled.get(text);
    if (!request) {
      request = await signRequest(connection, nodes.signer, { agentId: agent.agentId, text, session });
      unsettled.set(text, request);
      await offer(agent, request);
    }
    const interaction = await sendRequest(connection, nodes, request).catch((error) => {
      if (!isQuorateError(error) || isDeclined(error)) throw error;
      if (error.outcome === "did-not") unsettled.delete(text);
      else throw new QuorateError(error.code, `${error.message} Sending the same message again is safe.`);
      throw error;
    });
    unsettled.delete(text);
    return interaction;
  };
}
