import { z } from "zod";
import { address, count, hex, json, uint256 } from "../base/primitives.ts";
import { type InteractionRecord, toolCallsOf } from "../history/record.ts";
import type { ToolCall } from "../tools/call.ts";
import { Bound, holds } from "./decision.ts";

/** ETH, tokens or an NFT changing hands, whether or not the account is a party. */
export const Movement = z.strictObject({
  kind: z.enum(["eth", "erc20", "erc721", "erc1155"]),
  asset: address,
  from: address,
  to: address,
  amount: uint256,
  tokenId: uint256.optional(),
});
export type Movement = z.output<typeof Movement>;

/** A right over the account's assets that would still stand after the action. */
export const Approval = z.strictObject({
  kind: z.enum(["erc20", "erc721", "operator", "permit2"]),
  asset: address,
  spender: address,
  amount: uint256.optional(),
  tokenId: uint256.optional(),
});
export type Approval = z.output<typeof Approval>;

/** What an action would do at a block. `symbol`, `revert` and `events` are strangers' text. */
export const Simulation = z.strictObject({
  outcome: z.enum(["succeeds", "reverts", "no-action"]),
  revert: z.string().optional(),
  movements: z.array(Movement),
  approvals: z.array(Approval),
  /** The account's ETH, each budgeted asset and each token that moved, ascending by address. */
  balances: z.array(z.strictObject({ asset: address, before: uint256, after: uint256 })),
  tokens: z.array(
    z.strictObject({ asset: address, symbol: z.string().optional(), decimals: count.optional() }),
  ),
  events: z.array(
    z.strictObject({
      address,
      name: z.string().optional(),
      args: json.optional(),
      topics: z.array(hex),
      data: hex,
    }),
  ),
  /** The kinds of effect that the RPC could not show. An approval with any waits for the approver. */
  unseen: z.array(z.string()),
});
export type Simulation = z.output<typeof Simulation>;

/** What `introduce_decision()` tells a lobe. */
export const Introduction = Simulation.extend({
  /** The effects in plain sentences, with exact amounts in whole tokens. */
  summary: z.array(z.string()),
  risks: z.array(z.string()),
  bounds: z.array(Bound),
  /** What the contract says that the policy would do. */
  hold: z.enum(holds),
  /** Why committers would make it wait for the approver, whatever the policy says. Each is among the `risks`. */
  flags: z.array(z.string()).optional(),
  waitsForHuman: z.boolean(),
  /** The funder who must approve a run above its mandate. It is simulated as it would then go. */
  awaitsFunder: address.optional(),
});
export type Introduction = z.output<typeof Introduction>;

/** The first simulation among some tool calls. */
export function introductionIn(calls: readonly ToolCall[]): Introduction | undefined {
  for (const { name, observation } of calls) {
    if (name === "introduce_decision" && observation.ok)
      return Introduction.safeParse(observation.output).data;
  }
  return undefined;
}

/** The simulation that a record's lobe was shown, if it asked for one and that part is at hand. */
export function introductionOf(record: InteractionRecord): Introduction | undefined {
  return introductionIn(toolCallsOf(record));
}

const BASIS_POINTS = 10_000n;

/** The bounds that go on chain: each simulated change, widened by the proposal's tolerance. */
export function boundsOf(simulation: Pick<Simulation, "balances">, toleranceBps: number): Bound[] {
  return simulation.balances
    .map(({ asset, before, after }) => {
      const change = after - before;
      const slack = ((change < 0n ? -change : change) * BigInt(toleranceBps)) / BASIS_POINTS;
      return { asset, min: change - slack, max: change + slack };
    })
    .sort((a, b) => (BigInt(a.asset) < BigInt(b.asset) ? -1 : 1));
}
