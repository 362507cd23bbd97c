// Tries transactions that another wallet will send, since nothing else checks them before they are signed.
import { describeError, schema } from "@quorate/protocol";
import { type Address, numberToHex } from "viem";
import { z } from "zod";
import type { Connection } from "../connection.ts";
import { formatCoin } from "./coin.ts";
import { describeRevert } from "./reverts.ts";
import { call, request } from "./rpc.ts";
import type { Transaction } from "./transactions.ts";

/** Neither is set for one that would succeed. Each is a clause to follow "because". */
export type DryRun = { reverts?: string; unchecked?: string };

const Result = z.object({
  status: z.string(),
  returnData: schema.hex.nullish(),
  error: z.object({ data: schema.hex.nullish() }).nullish(),
});
const Blocks = z.tuple([z.object({ calls: z.array(Result) })]);

/** What would come of each of `transactions`, if `from` sent them now and in order. */
export async function dryRun(
  connection: Connection,
  from: Address,
  transactions: readonly Transaction[],
): Promise<DryRun[]> {
  const calls = transactions.map(({ to, data, value }) => ({ from, to, data, value: numberToHex(value) }));
  const blockStateCalls = [{ calls }];
  const together =
    calls.length > 1
      ? await request(connection, "eth_simulateV1", [{ blockStateCalls }, "latest"]).then(
          (blocks) => Blocks.safeParse(blocks).data?.[0].calls,
          () => undefined,
        )
      : undefined;

  async function tryOne({ to, data, value }: Transaction, index: number): Promise<DryRun> {
    const result = together?.[index];
    if (result) {
      const revert = result.error?.data ?? result.returnData ?? "0x";
      return Number(result.status) === 1 ? {} : { reverts: describeRevert(revert) };
    }
    const needed = transactions.slice(0, index + 1).reduce((sum, it) => sum + it.value, 0n);
    const held = value > 0n ? BigInt(await request(connection, "eth_getBalance", [from, "latest"])) : needed;
    if (held < needed)
      return {
        reverts: `${from} holds ${formatCoin(connection, held)}, and needs ${formatCoin(connection, needed)}`,
      };
    const alone = await call(connection, { from, to, data, value: numberToHex(value) });
    const reason = alone.reverted ? describeRevert(alone.data) : undefined;
    if (index === 0) return reason ? { reverts: reason } : {};
    const byItself = reason ? `, and by itself it reverts: ${reason}` : "";
    return { unchecked: `the RPC cannot try it after those before it${byItself}` };
  }
  return Promise.all(
    transactions.map((it, index) =>
      tryOne(it, index).catch((error) => ({
        unchecked: `trying it failed: ${describeError(error).replace(/\.$/, "")}`,
      })),
    ),
  );
}
