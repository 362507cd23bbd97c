// EIP-3009: a transfer that a token's holder signs, and that anyone may send.
import { type Address, encodeFunctionData, type Hex, parseAbi, size, slice } from "viem";
import { z } from "zod";
import { address, hash, hex, uint256 } from "../base/primitives.ts";

export const SignedTransfer = z.strictObject({
  asset: address,
  from: address,
  to: address,
  value: uint256,
  validAfter: uint256,
  validBefore: uint256,
  nonce: hash,
  signature: hex,
});
export type SignedTransfer = z.output<typeof SignedTransfer>;

const abi = parseAbi([
  "function transferWithAuthorization(address, address, uint256, uint256, uint256, bytes32, uint8, bytes32, bytes32)",
  "function transferWithAuthorization(address, address, uint256, uint256, uint256, bytes32, bytes)",
]);

const functionName = "transferWithAuthorization";

/** A token takes each of a holder's nonces once, whatever else was signed with it. */
export function transferIdOf({ asset, from, nonce }: SignedTransfer): string {
  return `${asset}/${from}/${nonce}`;
}

/** The call that makes a transfer. The standard has only a key's signature, and USDC adds any other. */
export function transferCallOf(transfer: SignedTransfer): { to: Address; data: Hex } {
  const { asset, from, to, value, validAfter, validBefore, nonce, signature } = transfer;
  const terms = [from, to, value, validAfter, validBefore, nonce] as const;
  if (size(signature) !== 65)
    return { to: asset, data: encodeFunctionData({ abi, functionName, args: [...terms, signature] }) };
  const [r, s, v] = [slice(signature, 0, 32), slice(signature, 32, 64), Number(slice(signature, 64))];
  return { to: asset, data: encodeFunctionData({ abi, functionName, args: [...terms, v, r, s] }) };
}
