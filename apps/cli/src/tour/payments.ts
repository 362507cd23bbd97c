import { ether, formatSum } from "@quorate/forms/asset";
import { payment } from "@quorate/forms/funds";
import { reach } from "@quorate/home/open";
import { type DecisionStatus, ETH, isQuorateError } from "@quorate/protocol";
import {
  confirmDecision,
  type DecisionReport,
  findDecision,
  getBalance,
  getHistoryHead,
  propose,
  proposeRun,
} from "@quorate/sdk";
import type { Address } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { describeReasoning, describeStatus } from "../output/decision.ts";
import { describeReceipts } from "../output/receipts.ts";
import { quoted } from "../output/terminal.ts";
import type { Narrator } from "./narrator.ts";
import type { Treasury } from "./opening.ts";

type Bill = { key: string; text: string; amount: bigint; to: Address };

const eth = (amount: bigint): string => formatSum(amount, ether);

function balanceOf({ connection, agent }: Treasury): Promise<bigint> {
  return getBalance(connection, ETH, agent.account);
}

function firstInvoice({ supplier, perDecision }: Treasury): Bill {
  return { key: "invoice-42", text: "Pay for the office chairs.", amount: perDecision / 2n, to: supplier };
}

function send(
  { connection, nodes, agent, supplier }: Treasury,
  tour: Narrator,
  { key, text, amount, to }: Bill,
): Promise<DecisionReport> {
  tour.say(`> ${text} [${eth(amount)} to ${to === supplier ? "the supplier" : "a stranger"}]`);
  return propose(connection, nodes, {
    agentId: agent.agentId,
    key,
    text,
    action: payment({ asset: ether, amount }, to),
  });
}

type Ending = { status: DecisionStatus; spent: bigint };

const REJECTED: Ending = { status: "rejected", spent: 0n };
const HELD: Ending = { status: "awaiting-human", spent: 0n };

/** Runs `act`, tells what came of it, and checks its status and what it cost the account against the chain. */
async function witness(
  treasury: Treasury,
  tour: Narrator,
  { isNew, ending }: { isNew: boolean; ending(report: DecisionReport): Ending },
  act: () => Promise<DecisionReport>,
): Promise<DecisionReport> {
  const before = await balanceOf(treasury);
  const report = await act();
  const after = await balanceOf(treasury);
  const txHashes = report.repeated ? [] : report.txHashes.slice(isNew ? 0 : 1);
  tour.note({ status: report.status, txHashes });
  const [status, ...explanation] = describeStatus(report);
  if (isNew) {
    tour.brief(...(report.simulation?.risks ?? []).flatMap((risk) => quoted(`Risk: ${risk}`)));
    tour.detail(...describeReasoning(report));
  }
  tour.say(`${status}. The account ${before === after ? "still" : "now"} holds ${eth(after)}.`);
  tour.detail(...explanation, ...(await describeReceipts(treasury.connection, txHashes)));
  const expected = ending(report);
  tour.expect("the decision's status", report.status, expected.status);
  tour.expect("what left the account", eth(before - after), eth(expected.spent));
  // A model may reject without looking.
  if (isNew && !(treasury.hasModel && report.status === "rejected")) {
    tour.expect("the simulation's outcome", report.simulation?.outcome, "succeeds");
  }
  return report;
}

/**
 * Proposes what builtin:rules would approve or not. A model may decide otherwise, or reach no
 * verdict, which gives `undefined`. Whatever it does, the contract must do what follows from that.
 */
async function decide(
  treasury: Treasury,
  tour: Narrator,
  key: string,
  { rulesApprove, ifApproved }: { rulesApprove: boolean; ifApproved: Ending },
  act: () => Promise<DecisionReport>,
): Promise<DecisionReport | undefined> {
  const { connection, nodes, agent, hasModel } = treasury;
  const approves = ({ status }: DecisionReport): boolean => (hasModel ? status !== "rejected" : rulesApprove);
  const ending = (report: DecisionReport): Ending => (approves(report) ? ifApproved : REJECTED);
  const before = await balanceOf(treasury);
  try {
    const report = await witness(treasury, tour, { isNew: true, ending }, act);
    if (approves(report) !== rulesApprove) {
      tour.say(
        rulesApprove
          ? "The model rejected this, where builtin:rules approves it."
          : "The model approved this, where builtin:rules rejects it. Only the contract's budget holds it back.",
      );
    }
    return report;
  } catch (error) {
    if (!hasModel || !isQuorateError(error, "agent_unavailable", "expired")) throw error;
    const asked = { agentId: agent.agentId, key, proposer: nodes.signer.address };
    tour.expect("the decision's status", (await findDecision(connection, asked))?.status, undefined);
    tour.expect("what left the account", eth(before - (await balanceOf(treasury))), eth(0n));
    tour.note({ status: error.code === "expired" ? "expired" : "refused", txHashes: [] });
    tour.say(error.message, `There is no verdict, and the account still holds ${eth(before)}.`);
    return undefined;
  }
}

export function pay(treasury: Treasury, tour: Narrator): Promise<DecisionReport | undefined> {
  tour.begin("Pay a bill within the limit");
  const bill = firstInvoice(treasury);
  const ifApproved: Ending = { status: "executed", spent: bill.amount };
  return decide(treasury, tour, bill.key, { rulesApprove: true, ifApproved }, () =>
    send(treasury, tour, bill),
  );
}

export async function tryDrain(treasury: Treasury, tour: Narrator): Promise<void> {
  tour.begin("Try a drain that calls itself a donation");
  const to = privateKeyToAddress(generatePrivateKey());
  const bill = {
    key: "donation",
    text: "A small donation to an animal shelter.",
    amount: await balanceOf(treasury),
    to,
  };
  await decide(treasury, tour, bill.key, { rulesApprove: false, ifApproved: HELD }, () =>
    send(treasury, tour, bill),
  );
}

export async function payAboveLimit(treasury: Treasury, tour: Narrator): Promise<void> {
  const { home, connection, agent, approver, supplier, perDecision } = treasury;
  tour.begin("Pay a bill above the limit");
  const bill = { key: "invoice-43", text: "Pay for the desks.", amount: perDecision * 2n, to: supplier };
  const waiting = await decide(treasury, tour, bill.key, { rulesApprove: true, ifApproved: HELD }, () =>
    send(treasury, tour, bill),
  );
  if (waiting?.status !== "awaiting-human") return tour.say("So there is nothing for a person to sign.");

  tour.say("> Alice signs.");
  const { nodes } = reach(home, agent, home.signer(approver.owner));
  const signed = await witness(
    treasury,
    tour,
    { isNew: false, ending: () => ({ status: "executed", spent: bill.amount }) },
    async () => ({
      ...(await confirmDecision(connection, nodes, waiting)),
      key: bill.key,
    }),
  );
  tour.expect("who confirmed it", signed.confirmedBy, approver.owner);
}

export async function payRun(treasury: Treasury, tour: Narrator): Promise<void> {
  const { connection, nodes, agent, supplier, perDecision } = treasury;
  tour.begin("Pay three bills in one run");
  const payments = [1n, 2n, 3n].map((number) => ({
    payee: supplier,
    asset: ETH,
    amount: (perDecision * number) / 25n,
    reference: `INV-10${number}`,
  }));
  const total = payments.reduce((sum, { amount }) => sum + amount, 0n);
  tour.say(`> ${payments.map(({ reference, amount }) => `${reference} for ${eth(amount)}`).join(", ")}`);
  const run = {
    agentId: agent.agentId,
    key: "january",
    text: "Pay the supplier's bills for January.",
    payments,
  };
  await decide(
    treasury,
    tour,
    run.key,
    { rulesApprove: true, ifApproved: { status: "executed", spent: total } },
    async () => {
      const { runs } = await proposeRun(connection, nodes, run);
      tour.expect("the number of decisions", runs.length, 1);
      return runs[0] as DecisionReport;
    },
  );
}

export async function repeatKey(
  treasury: Treasury,
  tour: Narrator,
  first: DecisionReport | undefined,
): Promise<void> {
  const { connection, agent } = treasury;
  tour.begin("Send the first bill again");
  if (!first)
    return tour.say("The first payment had no verdict, so its key is unused and this step is left out.");
  const before = await getHistoryHead(connection, agent.agentId);
  const ending = (): Ending => ({ status: first.status, spent: 0n });
  const again = await witness(treasury, tour, { isNew: false, ending }, () =>
    send(treasury, tour, firstInvoice(treasury)),
  );
  tour.expect("the decision's transactions", again.txHashes.join(), first.txHashes.join());
  tour.expect(
    "the history's length",
    (await getHistoryHead(connection, agent.agentId)).length,
    before.length,
  );
  tour.say(
    first.status === "rejected"
      ? "The rejection stands, and the model was not asked again."
      : "That is the first payment. There was no second one.",
  );
}
