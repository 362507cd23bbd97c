import {
  type Action,
  type Approval,
  describeHold,
  ETH,
  type Introduction,
  type Movement,
} from "@quorate/protocol";
import type { PurchaseOrder, Run } from "@quorate/sdk";
import { describeAmount, describeAsset, quote, totalOf } from "@quorate/sdk/internal";
import { type Address, maxUint160, maxUint256, zeroAddress } from "viem";
import { priceIn } from "./purchases.ts";
import { describeLines, reconcile } from "./runs.ts";

/** A simulation, with whose it is and of what. */
export type Subject = Omit<Introduction, "summary" | "risks"> & {
  account: Address;
  action: Action;
  /** The run that the action is, with the reference of each line. */
  run?: Run & { confirmed: boolean; references: (string | undefined)[] };
  /** The purchase that the action is. */
  order?: PurchaseOrder | undefined;
};

type Tokens = Introduction["tokens"];

/** What the action does, in plain sentences with exact amounts. */
export function summaryOf(subject: Subject): string[] {
  const { outcome, action, tokens, approvals, balances, unseen, run } = subject;
  if (outcome === "no-action") return ["The proposal has no action, so only the verdict is recorded."];
  if (outcome === "reverts") return [describeFailure(subject)];

  const changed = balances.filter(({ before, after }) => before !== after);
  const sentences = [
    ...describeRun(subject),
    ...describeOrder(subject),
    ...otherMovements(subject).map((movement) => describeMovement(subject, movement)),
    ...approvals.map((approval) => `The account lets ${describeApproval(tokens, approval)}.`),
    ...changed.map(({ asset, before, after }) => {
      const [from, to] = [before, after].map((amount) => describeAmount(tokens, asset, amount));
      return `The account's balance goes from ${from} to ${to}.`;
    }),
  ];
  if (sentences.length === 0) {
    const result = unseen.length > 0 ? "changes none of the balances that were read" : "moves nothing";
    sentences.push(`The call to ${action.target} succeeds and ${result}.`);
  }
  if (action.allowance > 0n && !run && !subject.order) {
    const allowance = describeAmount(tokens, action.allowanceToken, action.allowance);
    sentences.push(`${action.target} may spend up to ${allowance} during the call, and none after it.`);
  }
  return [...sentences, describeWait(subject)];
}

/** What a careful approver would want pointed out. */
export function risksOf(subject: Subject): string[] {
  const { outcome, account, tokens, movements, approvals, unseen, flags = [] } = subject;
  if (outcome === "reverts") return ["The action reverts, so it cannot be approved."];

  const risks = [...flags, ...lossRisks(subject)];
  for (const movement of movements) {
    if (movement.from !== account) continue;
    const goods = describeGoods(tokens, movement);
    if (movement.tokenId !== undefined) risks.push(`The account gives up ${goods}.`);
    if (movement.to === zeroAddress) risks.push(`It burns ${goods}.`);
    if (movement.to === movement.asset && movement.kind !== "eth") {
      risks.push(`It sends ${goods} to the token's own contract, where it is likely to be lost.`);
    }
  }
  for (const approval of approvals) {
    risks.push(`A standing approval outlasts this decision: it lets ${describeApproval(tokens, approval)}.`);
  }
  if (otherMovements(subject).some(({ from, to }) => from !== account && to !== account)) {
    risks.push("Assets also move between other addresses, so the first to receive may not be the last.");
  }
  if (unseen.length > 0) risks.push(`This could not be seen: ${unseen.join("; ")}.`);
  return [...new Set(risks)];
}

/** What changes hands in a movement. */
export function describeGoods(tokens: Tokens, { kind, asset, amount, tokenId }: Movement): string {
  if (tokenId === undefined) return describeAmount(tokens, asset, amount);
  const nft = `NFT ${tokenId} of ${describeAsset(tokens, asset)}`;
  return kind === "erc1155" ? `${amount} of ${nft}` : nft;
}

/** A clause to follow "lets". */
export function describeApproval(
  tokens: Tokens,
  { kind, asset, spender, amount = 0n, tokenId }: Approval,
): string {
  const name = describeAsset(tokens, asset);
  if (kind === "operator") return `${spender} move all of its NFTs of ${name} at any time`;
  if (kind === "erc721") return `${spender} move its NFT ${tokenId} of ${name} at any time`;
  const unlimited = amount === (kind === "permit2" ? maxUint160 : maxUint256);
  const limit = unlimited ? `any amount of ${name}` : `up to ${describeAmount(tokens, asset, amount)}`;
  return `${spender} spend ${limit} ${kind === "permit2" ? "through Permit2" : "at any time"}`;
}

function describeOrder({ order, tokens }: Subject): string[] {
  if (!order) return [];
  const price = describeAmount(tokens, order.token, order.price);
  return [
    `The account buys an answer from ${order.payee} for ${price}, which returns if the seller does not take it.`,
  ];
}

/** Those that a run's lines, or a purchase, do not already tell of. */
function otherMovements({ run, order, account, action, movements }: Subject): Movement[] {
  if (order) return movements.filter((it) => it !== priceIn(movements, account, order));
  return run ? reconcile(run, { account, target: action.target }, movements).others : movements;
}

/** The totals, and then each line as briefly as it can be said, since a model must read 200 of them. */
function describeRun({ run, account, action, movements, tokens }: Subject): string[] {
  if (!run) return [];
  const { lines, funder, references } = run;
  const totals = [...Map.groupBy(lines, ({ asset }) => asset)].map(([asset, own]) =>
    describeAmount(tokens, asset, totalOf(own)),
  );
  const { inexact } = reconcile(run, { account, target: action.target }, movements);
  const payer = funder ? `Under a mandate, ${funder}` : "The account";
  return [
    `${payer} pays ${totals.join(" and ")} in a run of ${lines.length} ${lines.length === 1 ? "line" : "lines"}.`,
    ...lines.map(({ payee, asset, amount }, place) => {
      const [reference, sum] = [
        references[place],
        describeAmount(tokens, asset, amount).replace(` (${asset})`, ""),
      ];
      return `${describeLines([place])}: ${sum} to ${payee}${reference ? ` for ${quote(reference)}` : ""}.`;
    }),
    ...(inexact.length > 0
      ? [`${describeLines(inexact)} could not be seen to arrive exactly as written.`]
      : []),
  ];
}

function describeMovement({ account, tokens }: Subject, movement: Movement): string {
  const { from, to } = movement;
  const goods = describeGoods(tokens, movement);
  const receiver = to === account ? "the account" : to;
  if (from === zeroAddress) return `${goods} is minted to ${receiver}.`;
  const sender = from === account ? "The account" : from;
  return to === zeroAddress ? `${sender} burns ${goods}.` : `${sender} sends ${goods} to ${receiver}.`;
}

function describeFailure({ action, balances, tokens, revert = "" }: Subject): string {
  const held = balances.find(({ asset }) => asset === ETH)?.before ?? 0n;
  if (action.value <= held) return `The action fails because ${revert}.`;
  const [sent, has] = [action.value, held].map((amount) => describeAmount(tokens, ETH, amount));
  return `The action fails because it sends ${sent}, and the account holds ${has}.`;
}

function describeWait(subject: Subject): string {
  const { awaitsFunder, waitsForHuman } = subject;
  if (!awaitsFunder) return describeApproverWait(subject);
  const above = `The run is above its mandate, so all of it waits for its funder, ${awaitsFunder}, to approve it.`;
  return waitsForHuman ? `${describeApproverWait(subject)} ${above}` : above;
}

function describeApproverWait({ hold, waitsForHuman, flags, run }: Subject): string {
  if (flags) return `If approved, it waits for the approver. ${flags.join(" ")}`;
  if (!waitsForHuman) return `If approved, ${describeHold(hold)}.`;
  if (run?.confirmed)
    return "If approved, it waits for the approver because the policy does not list a payee or an asset of this run.";
  return `If approved, it waits for the approver because ${describeHold(hold === "none" ? "flagged" : hold)}.`;
}

function lossRisks({ tokens, balances, bounds }: Subject): string[] {
  return balances.flatMap(({ asset, before, after }) => {
    const loss = before - after;
    if (loss <= 0n) return [];
    const name = describeAsset(tokens, asset);
    const worst = -(bounds.find((bound) => bound.asset === asset)?.min ?? 0n);
    const risks = [];
    if (after === 0n) risks.push(`It takes all of the account's ${name}.`);
    else if (loss > after) risks.push(`It takes more than half of the account's ${name}.`);
    if (worst > loss) {
      risks.push(`The proposal's tolerance lets up to ${describeAmount(tokens, asset, worst)} leave.`);
    }
    return risks;
  });
}
