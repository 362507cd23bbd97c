// What `agent publish` puts on chain, and what `agent update` then does to it.
import { type Agent, type Definition, readJson, sameJson } from "@quorate/protocol";
import { type Connection, setAgentTextTransaction, type Transaction } from "@quorate/sdk";
import { A2A_TEXT_KEY, getListing, type Listing, setAgentUriTransaction } from "@quorate/sdk/internal";
import { z } from "zod";

const DATA_URI = "data:application/json;base64,";

const RegistrationFile = z.looseObject({
  services: z.array(z.looseObject({ name: z.string(), endpoint: z.string() })),
});
type RegistrationFile = z.output<typeof RegistrationFile>;

type Described = Pick<Agent, "agentId" | "role" | "description">;

function fileAt(uri: string): RegistrationFile | undefined {
  if (!uri.startsWith(DATA_URI)) return undefined;
  return readJson(RegistrationFile, Buffer.from(uri.slice(DATA_URI.length), "base64").toString());
}

/** Whether the file is the derived one, but for what publishing changes. Any other is its owner's own work. */
export function isManaged({ uri, derivedUri }: Listing): boolean {
  const [file, derived] = [fileAt(uri), fileAt(derivedUri)].map((it) => ({
    ...it,
    ...{ description: null, x402Support: null, active: null },
    services: it?.services.filter(({ name }) => name !== "A2A"),
  }));
  return sameJson(file, derived);
}

/** Whether the A2A server shows the agent to callers who lack the node's token. */
export function isOpenToStrangers(definition: Definition): boolean {
  return Boolean(definition.a2a) || isPaid(definition);
}

export function isPaid(definition: Definition): boolean {
  return definition.price !== undefined;
}

/** The ENS record is what an A2A client takes, so it ends in a slash. The ERC-8004 file names the card itself. */
export function endpointsOf(url: string, label: string): { endpoint: string; card: string } {
  const endpoint = `${url}/a2a/${label}/`;
  return { endpoint, card: `${endpoint}.well-known/agent-card.json` };
}

export function setEndpoint(
  connection: Connection,
  { agentId }: Described,
  listing: Listing,
  value: string,
): Transaction[] {
  if (listing.endpoint === value) return [];
  return [setAgentTextTransaction(connection, { agentId, key: A2A_TEXT_KEY, value })];
}

/** Stores the derived file with the card in it. It says `active`, since no pause or resume will rewrite it. */
export function setCard(
  connection: Connection,
  { agentId, role, description }: Described,
  listing: Listing,
  { card, x402Support }: { card: string; x402Support: boolean },
): Transaction[] {
  const derived = fileAt(listing.derivedUri);
  const file = {
    ...derived,
    description: description || `A Quorate ${role} agent.`,
    services: [...(derived?.services ?? []), { name: "A2A", endpoint: card, version: "1.0" }],
    x402Support,
    active: true,
  };
  const uri = DATA_URI + Buffer.from(JSON.stringify(file)).toString("base64");
  return uri === listing.uri ? [] : [setAgentUriTransaction(connection, { agentId, uri })];
}

export function resetFile(connection: Connection, { agentId }: Described, listing: Listing): Transaction[] {
  return listing.uri === listing.derivedUri ? [] : [setAgentUriTransaction(connection, { agentId, uri: "" })];
}

/**
 * What an update must send so that a published file follows the agent's description and price. After a transfer
 * the endpoint and the file go instead: they are the seller's, whose server could take the agent's callers and money.
 */
export async function alignListing(
  connection: Connection,
  agent: Described,
  { definition, isBought }: { definition: Definition; isBought: boolean },
): Promise<Transaction[]> {
  const listing = await getListing(connection, agent.agentId);
  if (isBought)
    return [...setEndpoint(connection, agent, listing, ""), ...resetFile(connection, agent, listing)];
  const card = fileAt(listing.uri)?.services.find(({ name }) => name === "A2A")?.endpoint;
  if (card === undefined || !isManaged(listing)) return [];
  return setCard(connection, agent, listing, { card, x402Support: isPaid(definition) });
}
