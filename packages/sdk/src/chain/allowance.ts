import type { Action } from "@quorate/protocol";
import { type Address, encodeFunctionData, erc20Abi, size, slice, zeroHash } from "viem";
import type { Connection } from "../connection.ts";
import { type At, call } from "./rpc.ts";

/**
 * USDT changes an allowance only from or to zero, and reverts with no reason. If that is what stops an action, this
 * says so and gives the way out, as a clause to follow "because".
 */
export async function explainLeftOverAllowance(
  connection: Connection,
  { agentId, account }: { agentId: number; account: Address },
  { target, allowance, allowanceToken: token }: Action,
  at?: At,
): Promise<string | undefined> {
  if (allowance === 0n) return undefined;
  const ask = (functionName: "allowance" | "approve", args: unknown[]): ReturnType<typeof call> => {
    const data = encodeFunctionData({ abi: erc20Abi, functionName, args } as never);
    return call(connection, { from: account, to: token, data }, at);
  };
  const held = await ask("allowance", [account, target]);
  const left = held.reverted || size(held.data) < 32 ? 0n : BigInt(slice(held.data, 0, 32));
  if (left === 0n) return undefined;
  const [isRefused, isStuck] = (
    await Promise.all([allowance, 0n].map((it) => ask("approve", [target, it])))
  ).map(({ reverted, data }) => reverted || data === zeroHash);
  if (!isRefused || isStuck) return undefined;
  const key = `clear-${token.slice(2, 8)}-${target.slice(2, 8)}`.toLowerCase();
  const command = `quorate propose ${agentId} --key ${key} --target ${token} --call "approve(address,uint256)" ${target} 0`;
  return `${target} has an allowance of ${left} base units left over, and the token, like USDT, gives no new one until that is zero. Clear it with \`${command}\`, and have the approver confirm that`;
}
