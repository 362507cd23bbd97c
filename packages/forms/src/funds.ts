import { Action, ETH, invalidInput, QuorateError } from "@quorate/protocol";
import { getBalance, type Transaction } from "@quorate/sdk";
import { type Address, encodeFunctionData, erc20Abi } from "viem";
import { type Asset, formatSum, type Leniency, resolveSum } from "./asset.ts";
import type { Scope } from "./scope.ts";

export type Sum = { asset: Asset; amount: bigint };

/** The call that pays `sum` to `to`, whoever makes it. */
export function payment({ asset, amount }: Sum, to: Address): Action {
  if (asset.address === ETH) return Action.parse({ target: to, value: amount });
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [to, amount] });
  return Action.parse({ target: asset.address, data });
}

export function fundTransaction(sum: Sum, agent: { name: string; account: Address }): Transaction {
  const { target, value, data } = payment(sum, agent.account);
  return {
    to: target,
    value,
    data,
    description: `send ${formatSum(sum.amount, sum.asset)} to ${agent.name}`,
  };
}

/** The sum that `fund` and `withdraw` take, as arguments or with `--send`, once `holder` is seen to have it. */
export async function resolveHeldSum(
  home: Scope,
  { words, send, holder }: { words: readonly string[]; send: string | undefined; holder: Address },
  leniency?: Leniency,
): Promise<Sum> {
  if (words.length > 0 === (send !== undefined))
    throw invalidInput('The command takes one amount. Give it once, like "5 ETH".');
  const sum = await resolveSum(home, send ?? words.join(" "), leniency);
  const balance = await getBalance(home.connection, sum.asset.address, holder);
  if (balance < sum.amount) {
    throw new QuorateError(
      "insufficient_funds",
      `${holder} holds only ${formatSum(balance, sum.asset)}. Give a smaller amount.`,
    );
  }
  return sum;
}
