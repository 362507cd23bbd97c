import { type Agent, committerRoutes, isQuorateError, QuorateError, Request } from "@quorate/protocol";
import { type Interaction, sendRequest, signRequest } from "@quorate/sdk";
import { z } from "zod";
import type { Network } from "../../../data/network.ts";
import { noteOf } from "../../../data/notes.ts";
import { committeeOf } from "../../../data/records.ts";
import type { Wallet } from "../../../wallet/session.tsx";
import { isDeclined } from "../../../words/text.ts";

const MEMBER_MS = 5_000;

const Unsettled = z.object({ version: z.literal(1), requests: z.array(Request) });

export type Asker = {
  ask(agent: Agent, text: string): Promise<Interaction>;
  /** The last message that an earlier page sent, and did not hear the end of. */
  unsettled: string | undefined;
};

/**
 * Asks in one session. Until a request is known to have ended, the same text is sent as the same signed request, so
 * neither a second press of Send nor a reload can make a second interaction.
 */
export function createAsker(network: Network, { nodes }: Wallet, session: string): Asker {
  const { connection } = network;
  // It has the person's text, so it lasts no longer than the tab, or than their signing in.
  const name = ["unsettled", nodes.signer.address, session];
  const note = noteOf(connection.deployment, name, Unsettled, sessionStorage);
  const unsettled = new Map(note.read()?.requests.map((request) => [request.text, request]));

  function keep(text: string, request: Request | undefined): void {
    if (request) unsettled.set(text, request);
    else unsettled.delete(text);
    const others = note.read()?.requests.filter((it) => it.text !== text) ?? [];
    const requests = request ? [...others, request] : others;
    note.write(requests.length > 0 ? { version: 1, requests } : undefined);
  }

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

  async function ask(agent: Agent, text: string): Promise<Interaction> {
    await committeeOf(network, agent);
    let request = unsettled.get(text);
    if (!request) {
      request = await signRequest(connection, nodes.signer, { agentId: agent.agentId, text, session });
      keep(text, request);
      await offer(agent, request);
    }
    const interaction = await sendRequest(connection, nodes, request).catch((error) => {
      if (!isQuorateError(error) || isDeclined(error)) throw error;
      if (error.outcome === "did-not") keep(text, undefined);
      else throw new QuorateError(error.code, `${error.message} Sending the same message again is safe.`);
      throw error;
    });
    keep(text, undefined);
    return interaction;
  }
  return { ask, unsettled: [...unsettled.keys()].at(-1) };
}
