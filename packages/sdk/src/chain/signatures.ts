import { recoverSigner } from "@quorate/protocol";
import {
  type Address,
  encodeDeployData,
  encodeFunctionData,
  erc6492SignatureValidatorAbi,
  erc6492SignatureValidatorByteCode,
  type Hash,
  type Hex,
  hashTypedData,
  isAddressEqual,
  isErc6492Signature,
  numberToHex,
  pad,
  parseAbi,
  size,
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

/** The same, with the wallet's deployment. */
const COUNTERFACTUAL_GAS = numberToHex(10_000_000);

/** The check runs as creation code, which EIP-3860 limits, and an RPC's refusal of it would not be a "no". */
const MAX_WRAPPED_BYTES = 32_768;

/**
 * Whether `signer` signed: a key, an ERC-1271 contract, or by ERC-6492 a wallet that is not yet deployed. RPC
 * trouble throws, and is never a "no".
 */
export async function isSignedBy(
  connection: Connection,
  signer: Address,
  typedData: TypedDataDefinition,
  signature: Hex,
  at?: At,
): Promise<boolean> {
  const hash = hashTypedData(typedData);
  if (size(signature) > 32 && isErc6492Signature(signature))
    return isCounterfactuallySigned(connection, [signer, hash, signature], at);
  const recovered = await recoverSigner(hash, signature);
  if (recovered && isAddressEqual(recovered, signer)) return true;

  const data = encodeFunctionData({ abi: erc1271Abi, args: [hash, signature] });
  const result = await call(connection, { to: signer, data, gas: GAS }, at);
  return !result.reverted && result.data.startsWith(ACCEPTED);
}

/** Deploys the wallet and asks it, all inside one `eth_call`. A wallet that exists by now answers as it stands. */
async function isCounterfactuallySigned(
  connection: Connection,
  args: [signer: Address, hash: Hash, signature: Hex],
  at?: At,
): Promise<boolean> {
  if (size(args[2]) > MAX_WRAPPED_BYTES) return false;
  const validator = {
    abi: erc6492SignatureValidatorAbi,
    bytecode: erc6492SignatureValidatorByteCode,
  } as const;
  const data = encodeDeployData({ ...validator, args });
  const result = await call(connection, { data, gas: COUNTERFACTUAL_GAS }, at);
  return !result.reverted && result.data === "0x01";
}
