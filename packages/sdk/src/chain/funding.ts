// What a mandate rests on: the funder's allowance to `Mandates`, or its role.
import {
  type Address,
  encodeFunctionData,
  erc20Abi,
  type Hex,
  maxUint256,
  pad,
  parseAbi,
  zeroHash,
} from "viem";
import type { Connection } from "../connection.ts";
import { mandatesOf } from "./contracts.ts";
import type { Mandate, MandateId } from "./mandates.ts";
import { call, read } from "./rpc.ts";
import { build, type Transaction } from "./transactions.ts";

type Source = Omit<MandateId, "agentId">;

const abi = parseAbi([
  "function increaseAllowance(address spender, uint256 added) returns (bool)",
  "function execTransactionWithRole(address to, uint256 value, bytes data, uint8 operation, bytes32 roleKey, bool shouldRevert) returns (bool)",
]);

/** All of a funder's mandates in a token share it. */
export function getMandateAllowance(connection: Connection, { funder, token }: Source): Promise<bigint> {
  const args = [funder, mandatesOf(connection).address] as const;
  return read(connection, { address: token, abi: erc20Abi, functionName: "allowance", args });
}

function approve(connection: Connection, token: Address, amount: bigint, description: string): Transaction {
  return build(description, { address: token, abi: erc20Abi }, "approve", [
    mandatesOf(connection).address,
    amount,
  ]);
}

/** What a token would answer, unless it would refuse. */
async function answerTo(
  connection: Connection,
  from: Address,
  { to, data }: Transaction,
): Promise<Hex | undefined> {
  const result = await call(connection, { from, to, data });
  return result.reverted || result.data === zeroHash ? undefined : result.data;
}

/**
 * What the funder sends to add `amount` to the allowance. A Safe may sign days later, so it is `increaseAllowance`
 * wherever the token has that, which is right whatever has been spent or granted since.
 */
export async function addAllowanceTransactions(
  connection: Connection,
  source: Source,
  amount: bigint,
  format: (amount: bigint) => string,
): Promise<Transaction[]> {
  const { funder, token } = source;
  const held = await getMandateAllowance(connection, source);
  if (amount === 0n || held + amount > maxUint256) return [];
  const increase = build(
    `add ${format(amount)} to the allowance of the Mandates contract`,
    { address: token, abi },
    "increaseAllowance",
    [mandatesOf(connection).address, amount],
  );
  // A token whose fallback takes any call, as WETH's does, answers nothing.
  if ((await answerTo(connection, funder, increase)) === pad("0x01")) return [increase];

  const words = `raise the allowance of the Mandates contract from ${format(held)} to ${format(held + amount)}`;
  const raise = approve(connection, token, held + amount, words);
  if (held === 0n || (await answerTo(connection, funder, raise))) return [raise];
  return [
    approve(connection, token, 0n, "set the allowance to zero first, as USDT and its like require"),
    raise,
  ];
}

/** Nothing, if there is none or the token would refuse: that must never stop the revocation that it goes with. */
export async function clearAllowanceTransactions(
  connection: Connection,
  source: Source,
): Promise<Transaction[]> {
  if ((await getMandateAllowance(connection, source)) === 0n) return [];
  const clear = approve(connection, source.token, 0n, "end the allowance of the Mandates contract");
  return (await answerTo(connection, source.funder, clear)) ? [clear] : [];
}

/** Whether a role would now let `Mandates` pay a payee one base unit. */
export async function canUseRole(
  connection: Connection,
  { modifier, key }: NonNullable<Mandate["role"]>,
  { token, payee }: { token: Address; payee: Address },
): Promise<boolean> {
  const transfer = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [payee, 1n] });
  const args = [token, 0n, transfer, 0, key, true] as const;
  const data = encodeFunctionData({ abi, functionName: "execTransactionWithRole", args });
  const result = await call(connection, { from: mandatesOf(connection).address, to: modifier, data });
  return !result.reverted && result.data === pad("0x01");
}
