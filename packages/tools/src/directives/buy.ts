// The directive that proposes a purchase over x402. The lobe gives only a URL: the price and the payee are the host's.
import {
  type Definition,
  hashJson,
  isUnverified,
  jobIdOf,
  MAX_WEB_CALLS,
  mayBuy,
  type Offer,
  PURCHASE_SECONDS,
  siteOf,
  unverifiable,
} from "@quorate/protocol";
import { getCommittee, getPolicy, getToken } from "@quorate/sdk";
import { describeAmount, purchaseAction, quote } from "@quorate/sdk/internal";
import { z } from "zod";
import { Mistake } from "../chain-query/query.ts";
import { hasSeenUnverified } from "../mcp/unverified.ts";
import type { Tool, ToolContext } from "../tool.ts";
import { accessOf } from "../web.ts";
import { directiveTool, requireFirst } from "./directive.ts";
import { nextHop, proposerOf } from "./requests.ts";

const NAME = "buy";
const MAX_URL_LENGTH = 1_000;

const hostsOf = ({ purchases = [] }: Definition): string =>
  [...new Set(purchases.map(({ host }) => host))].join(", ");

function listedUrl({ purchases }: Definition, typed: string): URL | undefined {
  const url = URL.parse(typed.replace(/#.*/s, ""));
  return url && url.href.length <= MAX_URL_LENGTH && siteOf(purchases, url) ? url : undefined;
}

/** The first of the host's offers that the owner allows. An error holds no words of the host's. */
async function findOffer(context: ToolContext, url: URL): Promise<Offer> {
  const { connection, agent, definition, job, pin } = context;
  const { chainId } = connection.deployment;
  const offers = await (await accessOf(context)).market.getOffers({ url, chainId, jobId: jobIdOf(job) });
  if (!Array.isArray(offers)) throw new Mistake("no_offer", offers.ok ? "" : offers.message);

  const at = { blockHash: pin.hash };
  const allowed = offers.filter((offer) => mayBuy(definition.purchases, url.href, offer));
  const { anyPayee, payees } = await getPolicy(connection, agent.agentId, at);
  const offer = allowed.find(({ payee }) => anyPayee || payees.includes(payee));
  if (offer) return offer;
  if (allowed[0]) {
    const message = `The host's payee, ${allowed[0].payee}, is not in the policy. The owner can add it to \`payees\`.`;
    throw new Mistake("payee_not_listed", message);
  }
  const dear = offers.find((it) => mayBuy(definition.purchases, url.href, { ...it, price: 0n }));
  if (!dear) throw new Mistake("no_offer", "The host takes no token that the owner has listed for it.");
  const price = describeAmount([await getToken(connection, dear.token, at)], dear.token, dear.price);
  throw new Mistake(
    "too_dear",
    `The host asks ${price}, which is above its \`maxPrice\`. The owner can raise that.`,
  );
}

/** A URL that the asker gave whole owes nothing to whatever else the lobe has seen, such as an earlier purchase. */
function isAskersOwn({ request, definition }: ToolContext, url: URL): boolean {
  if (isUnverified(request)) return false;
  return (request.text.match(/https:\/\/[^\s<>"]+/gi) ?? [])
    .flatMap((written) => [written, written.replace(/[.,;:!?)]+$/, "")])
    .some((written) => listedUrl(definition, written)?.href === url.href);
}

export function buyTool(definition: Definition): Tool<{ url: string }> {
  const tool = directiveTool({
    name: NAME,
    description: `Buys the answer to a GET from a host that charges over x402. The only hosts are: ${hostsOf(definition)}. Nothing is paid now: once this answer has landed it becomes a proposal, and what was bought comes back to you later, as a new message. A request may buy or propose once.`,
    input: z.object({ url: z.string().max(MAX_URL_LENGTH).describe("an https URL on one of those hosts") }),
    errors: [
      ...["host_not_listed", "no_offer", "too_dear", "payee_not_listed", "too_many"],
      ...["permission_denied", "already_done", "hop_limit"],
    ],
    async direct(context, input) {
      const { connection, agent, job, calls } = context;
      const url = listedUrl(definition, input.url);
      if (!url)
        throw new Mistake(
          "host_not_listed",
          `That is not an https URL on a host that may be paid. Those are: ${hostsOf(definition)}.`,
        );
      if (calls.filter(({ name }) => name === NAME).length >= MAX_WEB_CALLS)
        throw new Mistake(
          "too_many",
          `One request may call this tool ${MAX_WEB_CALLS} times. Answer with what you have.`,
        );
      requireFirst(context, "buy or propose", (it) => it.type === "request" && it.proposal !== undefined);
      const [hop, asker] = [nextHop(context), await proposerOf(context)];
      const offer = await findOffer(context, url);

      const { agentId } = agent;
      const nonce = hashJson("purchase", { requestId: job.requestId, url: url.href, salt: definition.salt });
      const { members } = await getCommittee(connection, agent.committeeId);
      const { account: caller } = members[
        Number(BigInt(nonce) % BigInt(members.length))
      ] as (typeof members)[number];
      const proposal = {
        key: job.requestId,
        attempt: 1,
        action: purchaseAction(connection, { agentId, nonce, ...offer, caller, lifetime: PURCHASE_SECONDS }),
        toleranceBps: 0,
        purchase: { version: 1, url: url.href } as const,
        ...(hasSeenUnverified(context) && !isAskersOwn(context, url) && ({ unverified: true } as const)),
      };
      return {
        directive: { ...hop, agentId, asker, text: `Buy ${url.href}`, proposal },
        note: `The purchase of ${quote(url.href)} will be proposed.`,
      };
    },
  });

  return {
    ...tool,
    async verify(context, input, claimed) {
      const check = await tool.verify(context, input, claimed);
      // A host may tell each node another price, so a difference accuses nobody.
      const mayBeHosts = check.status === "invalid" && listedUrl(definition, input.url);
      return mayBeHosts ? unverifiable(`asking the host again gives another result: ${check.reason}`) : check;
    },
  };
}
