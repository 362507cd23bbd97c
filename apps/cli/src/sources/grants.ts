import type { OpenAgent } from "@quorate/home/open";
import type { HomeSource } from "@quorate/home/sources/catalog";
import { loadServerKey } from "@quorate/home/sources/server";
import { invalidInput, QuorateError } from "@quorate/protocol";
import {
  findGrant,
  type Grant,
  type GrantTerms,
  getDefinition,
  getOwnerGrants,
  getPin,
  grantTransaction,
  revokeTransaction,
} from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { type Outcome, submit } from "../agents/owner.ts";

const READING_TOOLS = ["read_authorized_message", "read_source", "list_messages"];

/** A renewal keeps whichever of `purpose` and `askers` is left out, so that it never widens a grant by accident. */
type Consent = {
  seconds: number;
  purpose?: string | undefined;
  askers?: GrantTerms["askers"] | undefined;
  unsigned: boolean;
};

export type Granted = Outcome & { grant: Grant | undefined; renewed: boolean; warnings: string[] };

/** Grants one of the home's sources to an agent, or renews the grant that it has. */
export async function grantSource(open: OpenAgent, source: HomeSource, consent: Consent): Promise<Granted> {
  const { home, connection, agent } = open;
  const { id: sourceId, owner, freshness, onFailure } = source;
  const { agentId } = agent;
  const warnings = await vet(open);

  const last = await findGrant(connection, { agentId, sourceId });
  const kept = last?.owner === owner && last.status !== "revoked" ? last : undefined;
  const { purpose = kept?.purpose, askers = kept?.askers ?? "agent", seconds, unsigned } = consent;
  if (!purpose) throw invalidInput('A grant needs a purpose. Give one: --purpose "Pay suppliers"');

  const { address: server } = await loadServerKey(home.folder, connection.deployment);
  const expires = timeAfter(await getPin(connection)) + seconds;
  const terms = { agentId, sourceId, purpose, askers, expires, server, freshness, onFailure };
  const outcome = await submit(home, {
    from: owner,
    transactions: [grantTransaction(connection, terms)],
    unsigned,
  });
  const grant = unsigned ? undefined : await findGrant(connection, { agentId, sourceId });
  return { ...outcome, grant, renewed: kept !== undefined, warnings };
}

/** Revokes the grant of `owner`'s source. One that is revoked already is left as it is. */
export async function revokeSource(
  { home, connection, agent }: OpenAgent,
  { sourceId, owner, unsigned }: { sourceId: string; owner: Address; unsigned: boolean },
): Promise<Outcome & { grant: Grant }> {
  const grants = await getOwnerGrants(connection, owner);
  const grant = grants.findLast((it) => it.agentId === agent.agentId && it.sourceId === sourceId);
  if (!grant) {
    const message = `${owner} has not granted ${sourceId} to ${agent.name}. See the grants: quorate source list`;
    throw new QuorateError("not_found", message);
  }
  const transactions = grant.status === "revoked" ? [] : [revokeTransaction(connection, grant.grantId)];
  const outcome = await submit(home, { from: owner, transactions, unsigned });
  return { ...outcome, grant: unsigned ? grant : { ...grant, status: "revoked" } };
}

/** Refuses an agent that could never read. Only its readers see its definition; for others, the server refuses later. */
async function vet({ connection, nodes, agent }: OpenAgent): Promise<string[]> {
  if (agent.role === "human")
    throw invalidInput(`${agent.name} is a human agent, and reads nothing. Name another.`);
  const definition = await getDefinition(connection, nodes, agent).catch(() => undefined);
  if (definition?.public) {
    const message = `${agent.name} is public: all that it reads goes on chain. Grant the source to an agent that is not.`;
    throw new QuorateError("refused", message);
  }
  if (!definition || READING_TOOLS.some((name) => definition.tools.includes(name))) return [];
  return [`${agent.name} has no tool that reads sources. Add read_authorized_message to its tools.`];
}
