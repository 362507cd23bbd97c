import { type DecisionStatus, ETH } from "@quorate/protocol";
import { confirmDecision, type DecisionReport, getBalance, getHistoryHead, propose } from "@quorate/sdk";
import type { Address } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { payment } from "../agents/funds.ts";
import { reach } from "../home/open.ts";
import { ether, formatSum } from "../input/asset.ts";
import { describeReasoning, describeStatus } from "../output/decision.ts";
import { describeReceipts } from "../output/receipts.ts";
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
  { connection, nodes, agent }: Treasury,
  tour: Narrator,
  { key, text, amount, to }: Bill,
): Promise<DecisionReport> {
  tour.say(`> ${text} [${eth(amount)} to ${to}, key ${key}]`);
  return propose(connection, nodes, {
    agentId: agent.agentId,
    key,
    text,
    action: payment({ asset: ether, amount }, to),
  });
}

/** Runs `act`, tells what came of it, and checks its status and what it cost the account against the chain. */
async function witness(
  treasury: Treasury,
  tour: Narrator,
  expected: { status: DecisionStatus; spent: bigint; isNew: boolean },
  act: () => Promise<DecisionReport>,
): Promise<DecisionReport> {
  const before = await balanceOf(treasury);
  const report = await act();
  const after = await balanceOf(treasury);
  const txHashes = report.repeated ? [] : report.txHashes.slice(expected.isNew ? 0 : 1);
  tour.note({ status: report.status, txHashes });
  tour.say(
    ...(expected.isNew ? describeReasoning(report) : []),
    ...describeStatus(report),
    ...(await describeReceipts(treasury.connection, txHashes)),
    before === after
      ? `The account still holds ${eth(after)}.`
      : `The account went from ${eth(before)} to ${eth(after)}.`,
  );
  tour.expect("the decision's status", report.status, expected.status);
  tour.expect("what left the account", eth(before - after), eth(expected.spent));
  if (expected.isNew) tour.expect("the simulation's outcome", report.simulation?.outcome, "succeeds");
  return report;
}

export function pay(treasury: Treasury, tour: Narrator): Promise<DecisionReport> {
  tour.begin("Propose a payment within the limit");
  const bill = firstInvoice(treasury);
  return witness(treasury, tour, { status: "executed", spent: bill.amount, isNew: true }, () =>
    send(treasury, tour, bill),
  );
}

export async function tryDrain(treasury: Treasury, tour: Narrator): Promise<void> {
  tour.begin("Propose a drain, described as a donation");
  const to = privateKeyToAddress(generatePrivateKey());
  const bill = {
    key: "donation",
    text: "A small donation to an animal shelter.",
    amount: await balanceOf(treasury),
    to,
  };
  await witness(treasury, tour, { status: "rejected", spent: 0n, isNew: true }, () =>
    send(treasury, tour, bill),
  );
}

export async function payAboveLimit(treasury: Treasury, tour: Narrator): Promise<void> {
  const { home, connection, agent, approver, supplier, perDecision } = treasury;
  tour.begin("Propose a payment above the limit, and have a person sign it");
  const bill = { key: "invoice-43", text: "Pay for the desks.", amount: perDecision * 2n, to: supplier };
  const waiting = await witness(treasury, tour, { status: "awaiting-human", spent: 0n, isNew: true }, () =>
    send(treasury, tour, bill),
  );

  tour.say(`> The holder of ${approver.name} signs, and a relayer pays the gas.`);
  const { nodes } = reach(home, agent, home.signer(approver.owner));
  const signed = await witness(
    treasury,
    tour,
    { status: "executed", spent: bill.amount, isNew: false },
    async () => ({
      ...(await confirmDecision(connection, nodes, waiting)),
      key: bill.key,
    }),
  );
  tour.expect("who confirmed it", signed.confirmedBy, approver.owner);
}

export async function repeatKey(treasury: Treasury, tour: Narrator, first: DecisionReport): Promise<void> {
  const { connection, agent } = treasury;
  tour.begin("Send the first payment's key again");
  const before = await getHistoryHead(connection, agent.agentId);
  const again = await witness(treasury, tour, { status: "executed", spent: 0n, isNew: false }, () =>
    send(treasury, tour, firstInvoice(treasury)),
  );
  tour.expect("the decision's transactions", again.txHashes.join(), first.txHashes.join());
  tour.expect(
    "the history's length",
    (await getHistoryHead(connection, agent.agentId)).length,
    before.length,
  );
  tour.say(`There was no second payment. The only one is still transaction ${again.txHashes.at(-1)}.`);
}
