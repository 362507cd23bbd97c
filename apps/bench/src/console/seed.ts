// An agent with a long history of payments. What its pages open on went through the nodes, and the rest is seeded.
import type { LocalNetwork } from "@quorate/devnet";
import { Action, type Candidate, ETH, hashDecisionKey, type Pin, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { type Address, getAddress, type Hash, keccak256, numberToHex, parseEther } from "viem";
import { commitRecords, recordOf, withOneStore } from "../history/seed.ts";
import { createAgent, placeOf, utterance } from "../network.ts";

const SUPPLIERS = 50;
const MOST_IN_COMMIT = 1_000;

/** What goes through the nodes: more than a page of each. One more decision waits for the approver. */
export const REAL = { payments: 21, asks: 10 };

const supplier = (index: number): Address =>
  getAddress(keccak256(numberToHex(index % SUPPLIERS)).slice(0, 42));

const bill = (index: number): { key: string; action: Action } => ({
  key: `INV-${10_000 + index}`,
  action: Action.parse({ target: supplier(index), value: BigInt(1_000 + index) * 10n ** 10n }),
});

export async function seedAgent(
  network: LocalNetwork,
  { interactions, payments }: { interactions: number; payments: number },
): Promise<{ agentId: number; waiting: Hash }> {
  const { connection, accounts } = network;
  const nodes = sdk.createNodeClient(connection.deployment, accounts.owner);
  const send = (it: sdk.Transaction): Promise<unknown> => sdk.sendTransaction(connection, accounts.owner, it);
  const all = parseEther("20");
  const agent = await createAgent(placeOf(network), { rules: { limits: [{ asset: ETH, amount: all }] } });
  const { agentId } = agent;
  const entries = Array.from({ length: SUPPLIERS }, (_, n) => ({
    name: `Supplier ${n}`,
    address: supplier(n),
  }));
  const book = { version: 1 as const, salt: randomHash(), entries };
  const budgets = [{ asset: ETH, perDecision: parseEther("1"), perPeriod: all, period: 86_400 }];
  const [payees, addressBook] = [entries.map(({ address }) => address), sdk.hashAddressBook(book)];
  const policy = { budgets, anyPayee: false, payees, calls: [], approver: 0, addressBook };
  await send(sdk.setPolicyTransaction(connection, { agentId, policy }));
  await send({ to: agent.account, data: "0x", value: all, description: "fund the agent" });

  const seeded = { length: interactions - REAL.payments - REAL.asks - 1, payments: payments - REAL.payments };
  const paidBy = (basis: number): number => Math.floor((basis * seeded.payments) / seeded.length);
  function recordAt(basis: number, pin: Pin): Promise<Candidate> {
    if (paidBy(basis + 1) === paidBy(basis))
      return recordOf(network, agent, { basis, pin }, { text: utterance(basis) });
    const { key, action } = bill(paidBy(basis));
    const bounds = [{ asset: ETH, min: -action.value, max: -action.value }];
    const approval = { attempt: 1, approved: true, needsHuman: false, deadline: pin.timestamp + 86_400 };
    const verdict = { ...approval, key: hashDecisionKey(key), action, bounds };
    const proposal = { key, attempt: 1, action, toleranceBps: 0 };
    return recordOf(network, agent, { basis, pin, verdict }, { text: "", proposal });
  }
  await withOneStore(network, async (replica) => {
    const make = (from: number, pin: Pin): Promise<Candidate[]> => {
      // A commit has one verdict, so it ends with the next payment.
      const end = Math.min(from + MOST_IN_COMMIT, seeded.length);
      let length = 1;
      while (from + length < end && paidBy(from + length) === paidBy(from)) length++;
      return Promise.all(Array.from({ length }, (_, at) => recordAt(from + at, pin)));
    };
    for (let length = 0; length < seeded.length; )
      length = await commitRecords(network, replica, agent, make);
  });
  await sdk.publishDefinition(connection, nodes, agent);
  await sdk.publishAddressBook(connection, nodes, { agentId, book });

  for (let index = seeded.payments; index < payments; index++) {
    const { status } = await sdk.propose(connection, nodes, { agentId, ...bill(index) });
    if (status !== "executed") throw new Error(`Payment ${index + 1} is ${status}, and was to be executed.`);
  }
  const action = Action.parse({ target: supplier(0), value: parseEther("2") });
  const { decisionId } = await sdk.propose(connection, nodes, { agentId, key: "INV-HELD", action });
  for (let index = 1; index <= REAL.asks; index++)
    await sdk.ask(connection, nodes, { agentId, text: `Is delivery ${index} on time?` });
  return { agentId, waiting: decisionId };
}
