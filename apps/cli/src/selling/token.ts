// What the chain says of a token that has EIP-3009, and of a payment in it.
import { invalidInput, type SignedTransfer, transferCallOf } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { callRpc, getLogs, isSignedBy, requestRpc } from "@quorate/sdk/internal";
import {
  type Address,
  decodeAbiParameters,
  encodeEventTopics,
  encodeFunctionData,
  erc20Abi,
  type Hash,
  type Hex,
  isAddressEqual,
  parseAbi,
  parseAbiParameters,
  parseEventLogs,
  zeroAddress,
  zeroHash,
} from "viem";

/** The part of a token's EIP-712 domain that a payer must be told. */
export type TokenDomain = { name: string; version: string };

const abi = parseAbi([
  "function name() view returns (string)",
  "function version() view returns (string)",
  "function authorizationState(address authorizer, bytes32 nonce) view returns (bool)",
  "event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)",
]);

const types = {
  TransferWithAuthorization: parseAbiParameters(
    "address from, address to, uint256 value, uint256 validAfter, uint256 validBefore, bytes32 nonce",
  ),
};

const stateCall = (from: Address, nonce: Hash): Hex =>
  encodeFunctionData({ abi, functionName: "authorizationState", args: [from, nonce] });

export async function getTokenDomain(connection: Connection, asset: Address): Promise<TokenDomain> {
  async function read(data: Hex): Promise<Hex> {
    const result = await callRpc(connection, { to: asset, data });
    if (!result.reverted && result.data !== "0x") return result.data;
    throw invalidInput("x402 cannot pay in that asset. Choose a token that has EIP-3009, such as USDC.");
  }
  const text = async (functionName: keyof TokenDomain): Promise<string> =>
    decodeAbiParameters([{ type: "string" }], await read(encodeFunctionData({ abi, functionName })))[0];
  const [name, version] = await Promise.all([
    text("name"),
    text("version"),
    read(stateCall(zeroAddress, zeroHash)),
  ]);
  return { name, version };
}

export function isAuthorized(
  connection: Connection,
  domain: TokenDomain,
  transfer: SignedTransfer,
): Promise<boolean> {
  const { asset, signature, ...message } = transfer;
  const typedData = {
    domain: { ...domain, chainId: connection.deployment.chainId, verifyingContract: asset },
    types,
    primaryType: "TransferWithAuthorization",
    message,
  };
  return isSignedBy(connection, message.from, typedData, signature);
}

/** Whether a transfer's nonce is used or cancelled. That alone does not show that it paid: see `findPayment`. */
export async function isSpent(
  connection: Connection,
  { asset, from, nonce }: SignedTransfer,
  blockHash: Hash,
): Promise<boolean> {
  const data = stateCall(from, nonce);
  return BigInt(await requestRpc(connection, "eth_call", [{ to: asset, data }, { blockHash }])) !== 0n;
}

export async function wouldPay(
  connection: Connection,
  transfer: SignedTransfer,
  blockHash: Hash,
): Promise<boolean> {
  return !(await callRpc(connection, transferCallOf(transfer), { blockHash })).reverted;
}

/** The transaction that made a transfer, whoever sent it. A payer can also spend the nonce on another transfer. */
export async function findPayment(
  connection: Connection,
  { asset, from, to, value, nonce }: SignedTransfer,
  range: { fromBlock: number; toBlock: number },
): Promise<Hash | undefined> {
  const topics = encodeEventTopics({
    abi,
    eventName: "AuthorizationUsed",
    args: { authorizer: from, nonce },
  });
  const [used] = await getLogs(connection, { address: asset, topics, ...range });
  if (!used) return undefined;
  const block = Number(used.blockNumber);
  const logs = await getLogs(connection, {
    address: asset,
    topics: encodeEventTopics({ abi: erc20Abi, eventName: "Transfer", args: { from } }),
    fromBlock: block,
    toBlock: block,
  });
  // A token logs the transfer right after the nonce. Any other in the transaction may be another payment's.
  const made = parseEventLogs({ abi: erc20Abi, eventName: "Transfer", logs }).find(
    ({ logIndex }) => logIndex === used.logIndex + 1,
  );
  return made && isAddressEqual(made.args.to, to) && made.args.value === value
    ? used.transactionHash
    : undefined;
}
