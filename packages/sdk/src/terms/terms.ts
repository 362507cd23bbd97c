// What a signature covers, in plain words. Every place that asks a person to sign shows these first.
import {
  type Action,
  type AddressBook,
  type Bound,
  describeHold,
  ETH,
  type Hold,
  hasAction,
  payeeNameOf,
} from "@quorate/protocol";
import { type Address, isAddressEqual } from "viem";
import { getAgent } from "../chain/agents.ts";
import { coinOf } from "../chain/coin.ts";
import type { Deployed } from "../chain/contracts.ts";
import { purchaseOf } from "../chain/purchases.ts";
import { readEach } from "../chain/rpc.ts";
import { runOf } from "../chain/runs.ts";
import { getToken, type Token } from "../chain/tokens.ts";
import type { Connection } from "../connection.ts";
import { clip } from "../simulate/text.ts";
import { assetsOf, describeAction, type Party } from "./action.ts";
import { assetOf, describeBound, findAsset } from "./amounts.ts";
import { describePurchase } from "./purchase.ts";
import { describeRun, type RunTerms } from "./run.ts";

/** What an approver's signature covers, in words. */
export type Terms = {
  /** The verb of the button that signs it. */
  verb: "pay" | "approve";
  /** Such as "Pay 1,200 USDC". */
  title: string;
  /** The title and the other party, on one line. */
  summary: string;
  /** What else the action does, or what cannot be told of it. */
  cautions: string[];
  /** Every address that the action names, the other party first and the wallet last. */
  parties: Party[];
  /** What each balance may do during the transaction, those that may fall first. `token` is set unless it is named above. */
  bounds: { asset: Address; falls: boolean; text: string; token?: Address }[];
  /** Every line of a run, with its totals and its funder. */
  run?: RunTerms;
  /** Why it waits or waited for the approver, as a clause to follow "because". */
  hold?: string;
  /** All of it but `hold`, as lines of plain text. */
  text: string;
};

/** The parts of a `Decision` that its terms come from. */
export type TermsSubject = { agentId: number; action: Action; bounds: readonly Bound[]; hold?: Hold };

/** The options of {@link getTerms}. */
export type TermsOptions = {
  /** The tokens that the caller vouches for, by symbol. Any other's symbol is quoted, and marked as unlisted. */
  tokens?: Record<string, Address> | undefined;
  /** The agent's book, from `getAddressBook`. A name is shown beside its address, and never in its place. */
  addressBook?: AddressBook | undefined;
};

/** What was read of the chain. Whatever is missing is left unsaid, and amounts are then in base units. */
type Known = TermsOptions & { account?: Address; described?: readonly Token[] };

const SHOWN_DATA = 2 + 2 * (4 + 8 * 32);

/**
 * A decision's terms, from its action and bounds on chain, and from nothing that a node or a model wrote.
 *
 * @example
 * const decision = await findDecision(connection, { agentId, key: "invoice-42" });
 * if (decision) {
 *   const { title, cautions } = await getTerms(connection, decision, { tokens: { USDC } });
 *   console.log(title, cautions); // Pay 1,200 USDC []
 * }
 */
export async function getTerms(
  connection: Connection,
  decision: TermsSubject,
  { tokens, addressBook }: TermsOptions = {},
): Promise<Terms> {
  const [{ account }, described] = await Promise.all([
    getAgent(connection, decision.agentId),
    readEach(assetsIn(connection, decision), (asset) => getToken(connection, asset)),
  ]);
  return describeTerms(connection, decision, { tokens, addressBook, account, described });
}

export function assetsIn(connection: Deployed, decision: Pick<TermsSubject, "action" | "bounds">): Address[] {
  const paid = runOf(connection, decision.action)?.lines.map(({ asset }) => asset) ?? [];
  return [...new Set([...assetsOf(decision), ...paid])];
}

function formatAddress({ name, address }: Omit<Party, "label">): string {
  return name ? `${name}, ${address}` : address;
}

export function describeTerms(
  connection: Pick<Connection, "deployment">,
  decision: Omit<TermsSubject, "agentId">,
  { tokens = {}, addressBook, account, described = [] }: Known,
): Terms {
  const { action, hold = "none" } = decision;
  const assets = [
    { asset: ETH, ...coinOf(connection) },
    ...described,
    ...assetsIn(connection, decision).map((asset) => ({ asset })),
  ].map((token) => assetOf(token, tokens));
  const paid = runOf(connection, action);
  const bought = purchaseOf(connection, action);
  const { verb, title, parties, cautions, isOpaque, revokes, run } = paid
    ? describeRun(paid, assets, addressBook)
    : { ...(bought ? describePurchase(bought, assets) : describeAction(action, assets)), run: undefined };
  for (const party of parties) {
    const name = payeeNameOf(addressBook, party.address);
    if (name) party.name = name;
  }
  const other = run && !run.funder ? undefined : parties[0];
  const summary = other
    ? `${title} (${other.label.split(" (")[0]?.toLowerCase()} ${formatAddress(other)})`
    : title;

  const own = [account, ...Object.values(connection.deployment.contracts)];
  if (!run && !bought && action.data !== "0x" && own.some((it) => it && isAddressEqual(it, action.target)))
    cautions.push(
      "It calls the wallet itself or a Quorate contract, so it may change who controls an agent.",
    );
  const isNamed = (asset: Address): boolean =>
    asset === ETH || (findAsset(assets, asset).isListed && parties.some((it) => it.address === asset));
  const bounds = (hasAction(action) ? decision.bounds : [])
    .map((bound) => ({
      asset: bound.asset,
      falls: bound.min < 0n,
      text: describeBound(bound, findAsset(assets, bound.asset)),
      ...(!isNamed(bound.asset) && { token: bound.asset }),
    }))
    .sort((a, b) => Number(b.falls) - Number(a.falls));
  if (account && hasAction(action))
    parties.push({ label: run?.funder ? "Ordered by the wallet" : "From the wallet", address: account });

  const text = [
    title,
    ...cautions.map((caution) => `Caution: ${caution}`),
    ...(run?.lines ?? []).map(
      ({ text, name, payee }, index) => `${index + 1}. ${text} to ${formatAddress({ name, address: payee })}`,
    ),
    ...parties.map((party) => `${party.label}: ${formatAddress(party)}`),
    ...(isOpaque ? [`Data: ${clip(action.data, SHOWN_DATA)}`] : []),
    ...(bounds.length > 0
      ? [
          run?.funder
            ? "Bounds on the agent's own wallet, not the funder's:"
            : "Bounds, which cover this transaction alone and no other asset:",
        ]
      : []),
    ...bounds.map(({ text, token }) => `- ${text}${token ? ` (token ${token})` : ""}`),
  ].join("\n");
  const reason =
    revokes && hold === "standing-approval"
      ? "the policy holds every change to an approval, even one that ends it"
      : paid?.confirmed && hold === "not-listed"
        ? "the policy does not list a payee or an asset of this run"
        : describeHold(hold);
  return {
    verb,
    title,
    summary,
    cautions,
    parties,
    bounds,
    ...(run && { run }),
    ...(hold !== "none" && { hold: reason }),
    text,
  };
}
