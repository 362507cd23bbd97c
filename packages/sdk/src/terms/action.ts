// An action in words, from its bytes and from nothing that an agent wrote.
import { type Action, type Bound, ETH, hasAction } from "@quorate/protocol";
import {
  type Address,
  decodeFunctionData,
  encodeFunctionData,
  type Hex,
  isAddressEqual,
  maxUint256,
  parseAbi,
  size,
  zeroAddress,
} from "viem";
import { type Asset, findAsset, formatAmount, formatLimit, hasName, isUnlimited } from "./amounts.ts";

const abi = parseAbi([
  "function transfer(address to, uint256 amount)",
  "function approve(address spender, uint256 amount)",
  "function increaseAllowance(address spender, uint256 amount)",
  "function setApprovalForAll(address operator, bool approved)",
  "function transferFrom(address from, address to, uint256 amount)",
  "function safeTransferFrom(address from, address to, uint256 tokenId)",
]);

/** Hex digits in the longest of those calls. */
const LONGEST_CALL = 2 + 2 * (4 + 3 * 32);

type Call = ReturnType<typeof decodeFunctionData<typeof abi>>;

/** `name` is from the agent's address book. */
export type Party = { label: string; address: Address; name?: string };

export type Wording = {
  verb: "pay" | "approve";
  title: string;
  parties: Party[];
  cautions: string[];
  /** Whether its data could not be read. */
  isOpaque?: true;
  /** Whether all that it does is to end an approval. */
  revokes?: true;
};

const STANDING = "The spender can use this at any later time, with no decision and outside every budget.";
export const UNLISTED =
  "The operator does not list this token. Any contract can take any name, so check its address.";

/** The call that a lenient contract would see, and whether the data is exactly that, padding and length included. */
function decode(data: Hex): { call: Call; isExact: boolean } | undefined {
  try {
    const call = decodeFunctionData({ abi, data: data.toLowerCase().padEnd(LONGEST_CALL, "0") as Hex });
    return { call, isExact: encodeFunctionData({ abi, ...call } as never) === data.toLowerCase() };
  } catch {
    return undefined;
  }
}

/** The assets whose names and decimals a decision's terms need. */
export function assetsOf({ action, bounds }: { action: Action; bounds: readonly Bound[] }): Address[] {
  const called = action.data === "0x" ? [] : [action.target];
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
      : describeData(data, findAsset(assets, target));
  if (data !== "0x" && value > 0n) {
    wording.title += `, and send ${ether}`;
    wording.cautions.push(`It sends ${ether} to ${target}, the contract that it calls.`);
  }
  if (allowance > 0n) {
    const token = findAsset(assets, allowanceToken);
    const lent = `${isUnlimited(allowance) ? "" : "up to "}${formatLimit(allowance, token)}`;
    wording.title += `, letting it take ${lent}`;
    wording.parties.push({ label: "Token that it may take", address: allowanceToken });
    wording.cautions.push(`During the call, ${target} may take ${lent} from the wallet.`);
  }
  return wording;
}

function describeData(data: Hex, asset: Asset): Wording {
  const { address, name, isListed } = asset;
  const read = decode(data);
  const wording = read && describeCall(read.call, asset);
  if (wording && read.isExact) {
    wording.parties.push({ label: isListed ? `Token (${name})` : "Token", address });
    if (!isListed) wording.cautions.push(UNLISTED);
    return wording;
  }
  const likeness = wording && `${wording.title} (${wording.parties.map(formatParty).join(", ")})`;
  return {
    verb: "approve",
    title: hasName(asset) ? `Call the contract of ${name}` : "Call a contract",
    parties: [{ label: isListed ? `Contract (${name})` : "Contract", address }],
    cautions: [
      `Quorate cannot read the call's ${size(data)} bytes of data. It may sign away any asset of the wallet, to be taken later, and no bound prevents that. Have someone who knows the contract check it.`,
      ...(likeness
        ? [`It is a malformed form of a known call, and the contract may well take it as: ${likeness}.`]
        : []),
    ],
    isOpaque: true,
  };
}

function formatParty({ label, address }: Party): string {
  return `${label.toLowerCase()} ${address}`;
}

function describeCall(call: Call, asset: Asset): Wording {
  const word = (title: string, parties: Record<string, Address>, ...cautions: string[]): Wording => ({
    verb: "approve",
    title,
    parties: Object.entries(parties).map(([label, address]) => ({ label, address })),
    cautions,
  });
  // ERC-20 and ERC-721 share two calls, whose number is an amount in one and an NFT's ID in the other.
  const mayBeNft = asset.decimals === undefined || (asset.decimals === 0 && !asset.isListed);

  switch (call.functionName) {
    case "transfer": {
      const [To, amount] = call.args;
      const isLost = To === zeroAddress || isAddressEqual(To, asset.address);
      const lost = isLost
        ? ["The payee is the token itself or the zero address, so it is likely to be lost."]
        : [];
      return { ...word(`Pay ${formatAmount(amount, asset)}`, { To }, ...lost), verb: "pay" };
    }
    case "approve": {
      const [Spender, amount] = call.args;
      if (amount === 0n && !mayBeNft)
        return { ...word(`Stop a spender from taking ${asset.name}`, { Spender }), revokes: true };
      const limit = formatLimit(amount, asset);
      const taken = mayBeNft && amount !== maxUint256 ? `NFT ${amount}, or ${limit}` : limit;
      return word(`Let a spender take ${taken}`, { Spender }, STANDING);
    }
    case "increaseAllowance": {
      const [Spender, amount] = call.args;
      const more = `${isUnlimited(amount) ? "" : "a further "}${formatLimit(amount, asset)}`;
      return word(`Let a spender take ${more}`, { Spender }, STANDING);
    }
    case "setApprovalForAll": {
      const [Spender, isApproved] = call.args;
      return isApproved
        ? word("Let a spender take every NFT of a collection", { Spender }, STANDING)
        : { ...word("Stop a spender from taking a collection's NFTs", { Spender }), revokes: true };
    }
    case "transferFrom": {
      const [from, To, amount] = call.args;
      const moved = `${mayBeNft ? `NFT ${amount}, or ` : ""}${formatAmount(amount, asset)}`;
      return word(`Move ${moved}`, { To, "Taken from": from });
    }
    case "safeTransferFrom":
      return word(`Move NFT ${call.args[2]}`, { To: call.args[1], "Taken from": call.args[0] });
  }
}
