import {
  type InteractionRecord,
  QuorateError,
  Reading,
  receiptOf,
  requestOf,
  SourceEvidence,
  type SourceQuery,
  type Receipt as SourceReceipt,
  sourceIdOf,
  sourceRoutes,
  toolCallsOf,
} from "@quorate/protocol";
import { type Address, type Hex, keccak256 } from "viem";
import { findGrant, getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { getDefinition } from "./definitions.ts";

/** What a record read from a source, and the receipt that the source signed for it. */
export type SignedReading = { reading: Reading; receipt: SourceReceipt; signature: Hex };

/** The readings among those parts of a record that the caller was given. */
export function readingsOf({ deployment }: Connection, record: InteractionRecord): SignedReading[] {
  const request = requestOf(record);
  return toolCallsOf(record).flatMap(({ input, observation, evidence, grants: [grantId] = [] }) => {
    const reading = observation.ok && Reading.safeParse(observation.output).data;
    const proof = SourceEvidence.safeParse(evidence).data;
    if (!request || !grantId || !reading || !proof) return [];
    const { message_id, source_id, after } = Object(input);
    const page = proof.sieve && { sieve: proof.sieve, ...(after && { after }) };
    const query: SourceQuery = { kind: "read", id: String(message_id ?? source_id), ...page };
    const receipt = receiptOf(deployment, { grantId, request, query, observation, ...proof });
    return [{ reading, receipt, signature: proof.signature }];
  });
}

/** The very file that a reading came from, which its source gives while the grant lasts. */
export async function recoverOriginal(
  connection: Connection,
  nodes: NodeClient,
  { receipt, signature, urlOf }: SignedReading & { urlOf(server: Address): string | undefined },
): Promise<Uint8Array> {
  const { agentId, asker, query, original } = receipt;
  const grant = await findGrant(connection, { agentId, sourceId: sourceIdOf(query.id) ?? "" });
  if (!grant)
    throw new QuorateError(
      "forbidden",
      `The citation's grant has ended for agent ${agentId}. Ask the source's owner to grant it again.`,
    );
  const endpoint = urlOf(grant.server);
  if (endpoint === undefined) {
    const message = `No URL is known for the source's server, ${grant.server}. Add one to \`sourceServers\`.`;
    throw new QuorateError("unavailable", message);
  }

  const agent = await getAgent(connection, agentId);
  const isKnown = [asker, agent.owner].includes(nodes.signer.address);
  const definition = isKnown ? undefined : await getDefinition(connection, nodes, agent);
  const server = { account: grant.server, endpoint };
  const { file } = await nodes.call(server, sourceRoutes.recover, { receipt, signature, definition });
  const bytes = Uint8Array.from(atob(file), (char) => char.charCodeAt(0));
  if (keccak256(bytes) === original) return bytes;
  throw new QuorateError(
    "corrupt",
    `Source server ${grant.server} gave a file that does not match the hash that it signed. Tell the source's owner.`,
  );
}
