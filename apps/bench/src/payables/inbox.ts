// An agent with a granted folder of invoices, and a quick way to have many of them paid already.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LocalNetwork } from "@quorate/devnet";
import { saveSource } from "@quorate/home/sources/catalog";
import { loadServerKey } from "@quorate/home/sources/server";
import type { Replica } from "@quorate/memory";
import { ETH, hashDecisionKey, type LineName, type Pin, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  type Address,
  formatEther,
  getAddress,
  keccak256,
  numberToHex,
  parseEther,
  stringToBytes,
} from "viem";
import { commitRecords, recordOf, type Seeded } from "../history/seed.ts";
import { createAgent, placeOf } from "../network.ts";

export type Inbox = { agent: Seeded["agent"]; id: string; folder: string; grantId: number; count: number };
export type Invoice = { name: LineName; payee: Address; amount: bigint };

/** Each earlier run has paid each supplier once. */
export const SUPPLIERS = 50;

const YEAR_SECONDS = 365 * 86_400;

export async function createInbox(network: LocalNetwork, home: string, id: string): Promise<Inbox> {
  const {
    connection,
    accounts: { owner },
  } = network;
  const send = (transaction: sdk.Transaction): Promise<unknown> =>
    sdk.sendTransaction(connection, owner, transaction);
  const tools = ["chain_query", "decision", "read_source", "list_messages"];
  const agent = await createAgent(placeOf(network), { lobe: "scripted:clerk", tools });
  const { agentId } = agent;
  const all = parseEther("20");
  const budgets = [{ asset: ETH, perDecision: all, perPeriod: all, period: 86_400 }];
  const policy = { budgets, anyPayee: true, payees: [], calls: sdk.runCalls(connection), approver: 0 };
  await send(sdk.setPolicyTransaction(connection, { agentId, policy }));
  await send({ to: agent.account, data: "0x", value: all, description: "fund the agent" });

  const folder = join(home, id);
  mkdirSync(folder);
  const declared = { freshness: 300, onFailure: "stop" } as const;
  await saveSource(home, { id, folder, owner: owner.address, ...declared });
  const { address: server } = await loadServerKey(home, connection.deployment);
  const expires = (await sdk.getPin(connection)).timestamp + YEAR_SECONDS;
  const terms = { purpose: "Pay suppliers", askers: "agent", expires, server, ...declared } as const;
  await send(sdk.grantTransaction(connection, { agentId, sourceId: id, ...terms }));
  const { grantId = 0 } = (await sdk.findGrant(connection, { agentId, sourceId: id })) ?? {};
  return { agent, id, folder, grantId, count: 0 };
}

export function receive(inbox: Inbox): Invoice {
  const number = ++inbox.count;
  const payee = getAddress(keccak256(numberToHex(number % SUPPLIERS)).slice(0, 42));
  const [reference, amount] = [`INV-${10_000 + number}`, BigInt(1 + (number % 7)) * 10n ** 13n];
  const text = [
    `Supplier ${number % SUPPLIERS} Ltd`,
    `Invoice ${reference}`,
    "Hosting, support and backups for the past month, as agreed. Please quote the number of this invoice.",
    `Amount due: ${formatEther(amount)} ETH`,
    "Due date: 2 March 2026",
    `Pay to: ${payee}`,
  ].join("\n");
  writeFileSync(join(inbox.folder, `${reference}.txt`), text);
  const bill = { reference, files: [keccak256(stringToBytes(text))] };
  return { name: { key: `${inbox.id}/${reference}.txt`, bill }, payee, amount };
}

/** Receives an invoice from each supplier, and pays them on chain in one run, without asking any lobe. */
export async function seedRun(network: LocalNetwork, replica: Replica, inbox: Inbox): Promise<void> {
  const { connection } = network;
  const { agent, grantId } = inbox;
  const invoices = new Map(
    Array.from({ length: SUPPLIERS }, () => receive(inbox)).map((it) => [hashDecisionKey(it.name.key), it]),
  );
  const given = [...invoices].map(([key, { payee, amount }]) => ({ key, payee, asset: ETH, amount }));
  const action = sdk.runAction(connection, { agentId: agent.agentId, lines: given });
  const lines = sdk.runOf(connection, action)?.lines.flatMap(({ key }) => invoices.get(key)?.name ?? []);
  const proposal = { key: randomHash(), attempt: 1, action, toleranceBps: 0, lines };
  const verdictAt = ({ timestamp }: Pin) => ({
    key: hashDecisionKey(proposal.key),
    attempt: 1,
    approved: true,
    needsHuman: false,
    deadline: timestamp + 86_400,
    action,
    bounds: [{ asset: ETH, min: -action.value, max: -action.value }],
  });
  await commitRecords(network, replica, agent, async (basis, pin) => {
    // Only a directive's lines may name bills, so each run gets an answer to stand for the one that drafted it.
    const answer = await recordOf(network, agent, { basis, pin }, { text: "Pay what is due." });
    const call = { name: "propose", input: {}, observation: { ok: true, output: {} } } as const;
    const part = { kind: "tool", salt: randomHash(), call } as const;
    const cause = { seq: basis + 1, blockNumber: pin.number + 1, header: answer.header, part };
    const run = { text: "", proposal, grants: [grantId], origin: { kind: "directive" as const, cause } };
    return [answer, await recordOf(network, agent, { basis: basis + 1, pin, verdict: verdictAt(pin) }, run)];
  });
}
