import { agentAccountAbi } from "@quorate/contracts";
import { ETH, QuorateError } from "@quorate/protocol";
import { type Address, encodeFunctionData, erc20Abi, zeroAddress, zeroHash } from "viem";
import type { Connection } from "../connection.ts";
import { getAgent } from "./agents.ts";
import { coinOf } from "./coin.ts";
import { registryOf } from "./contracts.ts";
import { call, request } from "./rpc.ts";
import { getBalance } from "./tokens.ts";
import { build, type Transaction } from "./transactions.ts";

/**
 * What the owner sends, in order, to take ETH or a token out of an agent's account: all of it unless
 * `amount` is given. The account is deployed first if it has never been used.
 *
 * @example
 * for (const transaction of await withdrawTransactions(connection, { agentId, asset: USDC, to: account.address })) {
 *   await sendTransaction(connection, account, transaction);
 * }
 */
export async function withdrawTransactions(
  connection: Connection,
  withdrawal: { agentId: number; asset: Address; to: Address; amount?: bigint | undefined },
): Promise<Transaction[]> {
  const { agentId, asset, to } = withdrawal;
  const { account } = await getAgent(connection, agentId);
  if (to === zeroAddress || to === account) {
    throw new QuorateError(
      "invalid_input",
      `A withdrawal cannot go to ${to}. Name an address that you hold.`,
    );
  }
  const balance = await getBalance(connection, asset, account);
  const amount = withdrawal.amount ?? balance;
  const what = `base units of ${asset === ETH ? coinOf(connection).symbol : asset}`;
  if (amount > balance || balance === 0n) {
    throw new QuorateError(
      "insufficient_funds",
      `The account of agent ${agentId} holds ${balance} ${what}. Withdraw no more than it holds.`,
    );
  }
  if (amount <= 0n)
    throw new QuorateError("invalid_input", `Cannot withdraw ${amount} ${what}. Give an amount above zero.`);

  const transfer = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [to, amount] });
  // The account passes a token's `false` on without reverting, which would look like a withdrawal.
  if (
    asset !== ETH &&
    (await call(connection, { from: account, to: asset, data: transfer })).data === zeroHash
  ) {
    throw new QuorateError("reverted", `Token ${asset} refuses the transfer. Check that it is not frozen.`);
  }
  const withdraw = build(
    `withdraw ${amount} ${what} from agent ${agentId} to ${to}`,
    { address: account, abi: agentAccountAbi },
    "execute",
    asset === ETH ? [to, amount, "0x", 0] : [asset, 0n, transfer, 0],
  );
  if ((await request(connection, "eth_getCode", [account, "latest"])) !== "0x") return [withdraw];
  return [
    build(`deploy the account of agent ${agentId}`, registryOf(connection), "deployAccount", [
      BigInt(agentId),
    ]),
    withdraw,
  ];
}
