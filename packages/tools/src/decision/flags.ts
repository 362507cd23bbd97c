// What committers hold for the approver although the contract would let it run. No lobe has a say in it.
import { hasAction, paymentOf } from "@quorate/protocol";
import { purchaseOf, runOf } from "@quorate/sdk";
import { whereLost } from "@quorate/sdk/internal";
import type { ToolContext } from "../tool.ts";
import { flagsOfArguments } from "./arguments.ts";
import { describeDoubt } from "./doubts.ts";
import { findRepeats } from "./find-repeats.ts";
import { flagsOfCall, type Sight } from "./gains.ts";
import { flagsOfPurchase } from "./purchases.ts";
import { asIfOwn, describeLines } from "./runs.ts";

/** Each reason, as a sentence. They depend on the pin alone. */
export async function flagsOf(context: ToolContext, sight: Sight): Promise<string[]> {
  const { account, action, simulation, policy } = sight;
  if (!hasAction(action) || simulation.outcome !== "succeeds") return [];
  const movesValue =
    paymentOf(action) !== undefined || simulation.movements.length > 0 || simulation.unseen.length > 0;
  // The contract holds any other call itself, and says why.
  const isListed =
    !paymentOf(action) &&
    policy.calls.some(({ target, selector }) => target === action.target && action.data.startsWith(selector));
  const run = runOf(context.connection, action);
  const { Runs, Mandates } = context.connection.deployment.contracts;
  const isMalformedRun = !run && (action.target === Runs || action.target === Mandates);
  const [repeats, lost] = await Promise.all([
    findRepeats(context, { movesValue }),
    flagsOfPayees(context, sight),
  ]);
  return [
    ...repeats,
    ...lost,
    ...(context.request.proposal?.lines ?? []).flatMap(({ doubt }, place) =>
      doubt ? `${describeLines([place])} ${describeDoubt(doubt)}.` : [],
    ),
    ...(isMalformedRun
      ? ["It calls a contract for runs, and is not exactly a run, so its lines were not checked."]
      : []),
    ...flagsOfPurchase(context, action, purchaseOf(context.connection, action)),
    ...flagsOfArguments(context.definition.calls ?? [], action, { account, payees: policy.payees }),
    ...(isListed
      ? flagsOfCall(run ? { ...sight, simulation: asIfOwn(simulation, account, run) } : sight)
      : []),
  ];
}

async function flagsOfPayees({ connection, pin }: ToolContext, { action, policy }: Sight): Promise<string[]> {
  const run = runOf(connection, action);
  const order = purchaseOf(connection, action);
  const places = await Promise.all(
    (
      run?.lines ?? [
        order ? { payee: order.payee, asset: order.token, amount: order.price } : paymentOf(action),
      ]
    ).map((it) => it && whereLost(connection, it, policy.payees, { blockHash: pin.hash })),
  );
  return places.flatMap((lost, place) =>
    lost
      ? `${run ? describeLines([place]) : "It"} pays ${lost}, where the payment is likely to be lost.`
      : [],
  );
}
