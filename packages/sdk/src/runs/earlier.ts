// What an agent has paid or is about to, as far as a caller can tell before it proposes.

import { runsAbi } from "@quorate/contracts";
import {
  type BilledPayment,
  billOfHeader,
  billOfRequest,
  decisionIdOf,
  isRetryable,
  likenessOf,
  type Payment,
  paymentOf,
  requestOf,
} from "@quorate/protocol";
import { decodeEventLog, encodeEventTopics, type Hash } from "viem";
import { runsOf } from "../chain/contracts.ts";
import type { Decision } from "../chain/decisions.ts";
import { readEach } from "../chain/rpc.ts";
import { getPaidAt, runOf } from "../chain/runs.ts";
import { findLog } from "../chain/search.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "../nodes/client.ts";
import { committeeOf } from "../nodes/committee.ts";
import { getEntriesIn, getRecords } from "../nodes/history.ts";
import { claims } from "../terms/discrepancy.ts";
import { lineNamesOf, paymentsOf } from "./payments.ts";
import type { Payer } from "./sort.ts";

/** What has a key. It has no `payment` if it is some other call, and no `decision` if the owner paid it by hand. */
export type Holder = { decision?: Decision; payment?: Payment | undefined };

/** The open or executed decision that has each key, as its own or as a line's. Keys go by their decisions' IDs. */
export function holdersIn(
  { connection, agent }: { connection: Connection; agent: { agentId: number } },
  decisions: readonly Decision[],
): Map<Hash, Holder> {
  const standing = decisions.filter(({ status }) => !isRetryable(status));
  // Two open runs may share a line, and the one that executed has it.
  standing.sort((a, b) => Number(a.status === "executed") - Number(b.status === "executed"));
  return new Map(
    standing.flatMap((decision): [Hash, Holder][] => [
      [decision.decisionId, { decision, payment: paymentOf(decision.action) }],
      ...(runOf(connection, decision.action)?.lines ?? []).map(({ key, ...payment }): [Hash, Holder] => [
        decisionIdOf(agent.agentId, key),
        { decision, payment },
      ]),
    ]),
  );
}

/** What a line's `Paid` event says. */
export async function findPaid(
  { connection, agent: { agentId } }: Payer,
  key: Hash,
): Promise<Payment | undefined> {
  const blockNumber = await getPaidAt(connection, { agentId, key });
  if (blockNumber === undefined) return undefined;
  const event = { abi: runsAbi, eventName: "Paid" } as const;
  const topics = encodeEventTopics({ ...event, args: { agentId: BigInt(agentId), key } });
  const filter = { address: runsOf(connection).address, topics };
  const [log] = await findLog(connection, filter, { key: `paid ${agentId} ${key}`, blockNumber });
  if (!log) return undefined;
  const { payee, asset, amount } = decodeEventLog({ ...event, ...log }).args;
  return { payee, asset, amount };
}

/** Each costs a search for logs. Committers look at them all. */
const MAX_COMPARED = 48;

/**
 * The keys of the lines that committers will take for repeats, going by the latest records that the caller may read.
 * It only decides which run a line goes in.
 */
export async function foreseeRepeats(
  { connection, agent, pin }: Payer,
  nodes: NodeClient,
  decisions: readonly Decision[],
  lines: readonly BilledPayment[],
): Promise<Hash[]> {
  const { agentId } = agent;
  const payees = new Set(lines.flatMap(({ transfer }) => ("payee" in transfer ? transfer.payee : [])));
  const compared = decisions
    .filter(({ status, action }) => {
      const payments = runOf(connection, action)?.lines ?? [paymentOf(action)];
      return !isRetryable(status) && payments.some((it) => it && payees.has(it.payee));
    })
    .slice(-MAX_COMPARED);
  const entries = (await readEach(compared, (it) => getEntriesIn(connection, agentId, it.decidedAt))).flat();
  const committee = await committeeOf(connection, agent);
  const records = await getRecords(connection, nodes, { agentId, committee, entries }).catch(() => undefined);

  const earlier = compared.flatMap((decision) => {
    const record = [...(records?.values() ?? [])].find((it) => claims(it, decision));
    if (!record?.header.verdict) return [];
    const [{ header }, request] = [record, requestOf(record)];
    const whole = {
      bill: request ? billOfRequest(request) : billOfHeader(header),
      keyHash: record.header.verdict.key,
      proposer: header.asker,
      time: Math.min(header.job.pin.timestamp, pin.timestamp),
    };
    const isOpen = decision.status !== "executed";
    return paymentsOf(connection, decision.action, whole, lineNamesOf({ header, request })).map(
      (payment) => ({
        payment,
        isOpen,
      }),
    );
  });
  return lines
    .filter(
      (line, index) =>
        earlier.some(({ payment, isOpen }) => likenessOf(line, payment, { isOpen })) ||
        lines.slice(0, index).some((other) => likenessOf(line, other, { isOpen: true })),
    )
    .map(({ keyHash }) => keyHash);
}
