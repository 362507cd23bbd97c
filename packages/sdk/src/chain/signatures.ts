import { recoverSigner } from "@quorate/protocol";
import {
  type Address,
  encodeFunctionData,
  type Hex,
  hashTypedData,
  isAddressEqual,
  numberToHex,
  pad,
  parseAbi,
  type TypedDataDefinition,
} from "viem";
import type { Connection } from "../connection.ts";
import { type At, call } from "./rpc.ts";

const erc1271Abi = parseAbi([
  "function isValidSignature(bytes32 hash, bytes signature) view returns (bytes4)",
]);

/** The whole word, since a contract that echoes its input also starts with these four bytes. */
const ACCEPTED = pad("0x1626ba7e", { dir: "right" });

/** Fixed, so that nodes whose RPCs have different caps agree. It covers a passkey checked in Solidity. */
const GAS = numberToHex(3_000_000);

/** Whether `signer`, a key or an ERC-1271 contract, signed. RPC trouble throws, and is never a "no". */
export async function isSignedBy(
  connection: Connection,
  signer: Address,
  typedData: TypedDataDefinition,
  signature: Hex,
  at?: At,
): Promise<boolean> {
  const hash = hashTypedData(typedData);
  const recovered = await recoverSigner(hash, signature);
  if (recovered && isAddressEqual(recovered, signer)) return true;

  const data = encodeFunctionData({ abi: erc1271Abi, args: [hash, signature] });
  const result = await call(connection, { to: signer, data, gas: GAS }, at);
  return !result.reverted && result.data.startsWith(ACCEPTED);
}
