import {
  type Action,
  type Approval,
  describeHold,
  ETH,
  type Introduction,
  type Movement,
} from "@quorate/protocol";
import { describeAmount, describeAsset } from "@quorate/sdk/internal";
import { type Address, maxUint160, maxUint256, zeroAddress } from "viem";

/** A simulation, with whose it is and of what. */
export type Subject = Omit<Introduction, "summary" | "risks"> & { account: Address; action: Action };

type Tokens = Introduction["tokens"];

/** What the action does, in plain sentences with exact amounts. */
export function summaryOf(subject: Subject): string[] {
  const { outcome, action, tokens, movements, approvals, balances, unseen } = subject;
  if (outcome === "no-action") return ["The proposal has no action, so only the verdict is recorded."];
  if (outcome === "reverts") return [describeFailure(subject)];

  const changed = balances.filter(({ before, after }) => before !== after);
  const sentences = [
    ...movements.map((movement) => describeMovement(subject, movement)),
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
  if (action.allowance > 0n) {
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
  if (movements.some(({ from, to }) => from !== account && to !== account)) {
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

function describeWait({ hold, waitsForHuman, flags }: Subject): string {
  if (flags) return `If approved, it waits for the approver. ${flags.join(" ")}`;
  if (!waitsForHuman) return `If approved, ${describeHold(hold)}.`;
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
