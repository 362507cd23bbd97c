// A decision in words, from its action and bounds on chain and from nothing that an agent wrote.
import { type Action, type Bound, ETH, hasAction } from "@quorate/protocol";
import { type Address, decodeFunctionData, encodeFunctionData, maxUint256, parseAbi, size } from "viem";
import { type Asset, findAsset, formatAmount } from "./amounts.ts";

const abi = parseAbi([
  "function transfer(address to, uint256 amount)",
  "function approve(address spender, uint256 amount)",
  "function increaseAllowance(address spender, uint256 amount)",
  "function setApprovalForAll(address operator, bool approved)",
  "function transferFrom(address from, address to, uint256 amount)",
  "function safeTransferFrom(address from, address to, uint256 tokenId)",
]);

type Call = ReturnType<typeof decodeFunctionData<typeof abi>>;

export type Wording = {
  /** The verb of the button that signs it. */
  verb: "pay" | "approve";
  title: string;
  /** Every address that the action names, the other party first. */
  parties: { label: string; address: Address; isListedToken?: boolean }[];
  /** What else the action does, or what the page cannot tell. */
  cautions: string[];
};

/** Data that is not exactly one of these calls, padding and length included, is not read at all. */
function decode({ data }: Action): Call | undefined {
  try {
    const call = decodeFunctionData({ abi, data });
    return encodeFunctionData({ abi, ...call } as never) === data.toLowerCase() ? call : undefined;
  } catch {
    return undefined;
  }
}

/** The assets whose names and decimals a decision's wording needs. */
export function assetsOf({ action, bounds }: { action: Action; bounds: readonly Bound[] }): Address[] {
  const called = decode(action) ? [action.target] : [];
  return [...new Set([ETH, ...called, action.allowanceToken, ...bounds.map(({ asset }) => asset)])];
}

export function describeAction(action: Action, assets: readonly Asset[]): Wording {
  const { target, value, data, allowance, allowanceToken } = action;
  if (!hasAction(action))
    return { verb: "approve", title: "Record a verdict, and move nothing", parties: [], cautions: [] };

  const ether = formatAmount(value, findAsset(assets, ETH));
  const wording: Wording =
    data === "0x"
      ? { verb: "pay", title: `Pay ${ether}`, parties: [{ label: "To", address: target }], cautions: [] }
      : describeCall(action, findAsset(assets, target));
  if (data !== "0x" && value > 0n) {
    wording.title += `, and send ${ether}`;
    wording.cautions.push(`It sends ${ether} to ${target}, the contract that it calls.`);
  }
  if (allowanceToken !== ETH || allowance > 0n) {
    const lent = formatAmount(allowance, findAsset(assets, allowanceToken));
    wording.title += `, letting it take up to ${lent}`;
    wording.parties.push({ label: "Token that it may take", address: allowanceToken });
    wording.cautions.push(`During the call, ${target} may take up to ${lent} from the wallet.`);
  }
  return wording;
}

function describeCall(action: Action, asset: Asset): Wording {
  const call = decode(action);
  const contract = {
    label: asset.isListed ? `Token (${asset.name})` : "Token",
    address: action.target,
    isListedToken: asset.isListed,
  };
  const unlisted = asset.isListed
    ? []
    : [
        "This console's operator does not list this token. Any contract can take any name, so check its address.",
      ];
  const word = (title: string, parties: Record<string, Address>, ...cautions: string[]): Wording => ({
    verb: "approve",
    title,
    parties: [...Object.entries(parties).map(([label, address]) => ({ label, address })), contract],
    cautions: [...cautions, ...unlisted],
  });
  // ERC-20 and ERC-721 share two calls, whose number is an amount in one and an NFT's ID in the other.
  const things = (number: bigint): string =>
    asset.decimals === undefined
      ? `NFT ${number}, or ${number} base units of a token`
      : formatAmount(number, asset);
  const standing = "The spender can use this at any later time, with no decision and outside every budget.";

  switch (call?.functionName) {
    case "transfer":
      return { ...word(`Pay ${formatAmount(call.args[1], asset)}`, { To: call.args[0] }), verb: "pay" };
    case "approve": {
      const [Spender, amount] = call.args;
      const limit =
        amount === maxUint256 ? `any amount of ${asset.name.replace(/^of /, "")}` : things(amount);
      return word(
        `Let a spender take ${limit}`,
        { Spender },
        ...(amount === 0n && asset.isListed ? [] : [standing]),
      );
    }
    case "increaseAllowance":
      return word(
        `Let a spender take a further ${formatAmount(call.args[1], asset)}`,
        { Spender: call.args[0] },
        standing,
      );
    case "setApprovalForAll":
      return call.args[1]
        ? word("Let a spender take every NFT of a collection", { Spender: call.args[0] }, standing)
        : word("Stop a spender from taking a collection's NFTs", { Spender: call.args[0] });
    case "transferFrom":
      return word(`Move ${things(call.args[2])}`, { To: call.args[1], "Taken from": call.args[0] });
    case "safeTransferFrom":
      return word(`Move NFT ${call.args[2]}`, { To: call.args[1], "Taken from": call.args[0] });
    default:
      return {
        verb: "approve",
        title: "Call a contract",
        parties: [{ label: "Contract", address: action.target }],
        cautions: [
          `This page cannot read the call's ${size(action.data)} bytes of data. It could move or sign away assets that are not listed below, so have someone who knows the contract check it.`,
        ],
      };
  }
}
