import { type OpenAgent, openAgent } from "@quorate/home/open";
import { type Definition, invalidInput, QuorateError } from "@quorate/protocol";
import { getDefinition } from "@quorate/sdk";
import { getListing } from "@quorate/sdk/internal";
import { zeroHash } from "viem";
import {
  endpointsOf,
  isManaged,
  isOpenToStrangers,
  isPaid,
  resetFile,
  setCard,
  setEndpoint,
} from "../../agents/listing.ts";
import { submit } from "../../agents/owner.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

const MAX_URL_LENGTH = 200;

/** No error repeats the URL, which may hold a secret. */
function parseUrl(typed: string): string {
  const url = URL.parse(typed.trim());
  const isLoopback = ["127.0.0.1", "localhost", "[::1]"].includes(url?.hostname ?? "");
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && isLoopback))) {
    throw invalidInput("--url is not an https:// URL. Give one, or use http:// on loopback.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw invalidInput(
      "--url has a login, a query or a fragment, and would be on chain permanently. Leave that out.",
    );
  }
  if (url.href.length > MAX_URL_LENGTH) {
    throw invalidInput(`--url has more than ${MAX_URL_LENGTH} characters. Give a shorter one.`);
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function readDefinition({ connection, nodes, agent }: OpenAgent): Promise<Definition> {
  if (agent.role === "human" || !agent.label) {
    throw invalidInput(
      `Agent ${agent.agentId} is a human agent or has no name, so it has no card. Name another.`,
    );
  }
  if (agent.definitionHash === zeroHash) {
    throw new QuorateError(
      "agent_unavailable",
      `${agent.name} has changed hands, and has no definition. First run: quorate agent update`,
    );
  }
  return getDefinition(connection, nodes, agent);
}

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], { url?: string; remove?: boolean }>,
): Promise<void> {
  if ((options.url === undefined) !== (options.remove === true))
    throw invalidInput("Give either --url or --remove.");
  const url = options.url === undefined ? undefined : parseUrl(options.url);
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const definition = url && (await readDefinition(opened));
  const offer = definition && { ...endpointsOf(url, agent.label), x402Support: isPaid(definition) };

  const listing = await getListing(connection, agent.agentId);
  const transactions = setEndpoint(connection, agent, listing, offer ? offer.endpoint : "");
  const warnings: string[] = [];
  if (definition && !isOpenToStrangers(definition)) {
    warnings.push(
      `${agent.name} has neither "a2a" nor "price", so this endpoint refuses every caller without the node's token. Add "a2a: true" to its file to show its card, or a "price" to sell answers, and run: quorate agent update`,
    );
  }
  if (isManaged(listing)) {
    transactions.push(
      ...(offer ? setCard(connection, agent, listing, offer) : resetFile(connection, agent, listing)),
    );
  } else {
    warnings.push(
      `${agent.name} has a custom ERC-8004 file, which was not changed. Edit its services and x402Support yourself.`,
    );
  }
  const outcome = await submit(home, { from: agent.owner, transactions, unsigned: context.unsigned });

  const shown = offer || { endpoint: null, card: null, x402Support: false };
  const done = `${agent.name} ${offer ? "is published" : "has no A2A endpoint"}.`;
  const rows = offer && [
    ["Endpoint", offer.endpoint],
    ["Card", offer.card],
    ["Paid over x402", offer.x402Support ? "yes" : "no"],
  ];
  context.output.result(
    { agentId: agent.agentId, name: agent.name, ...shown, warnings, ...outcomeJson(outcome) },
    [
      outcome.unsigned.length > 0 ? "Nothing was sent." : done,
      ...table(rows || [], "  "),
      ...describeOutcome(outcome),
      ...warnings.map((it) => `WARNING: ${it}`),
    ],
  );
}
