import {
  checkRecord,
  grantsOf,
  type InteractionRecord,
  type Landed,
  type LandedEntry,
  parse,
  QuorateError,
  schema,
  toJson,
} from "@quorate/protocol";
import { getAgent } from "../chain/agents.ts";
import { getGrantStates } from "../chain/grants.ts";
import { getEntriesAt, getHistoryHead } from "../chain/history.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "../nodes/client.ts";
import { committeeOf } from "../nodes/committee.ts";
import { withHints } from "../nodes/hints.ts";
import { getProvenEntries, getRecords } from "../nodes/history.ts";
import { excessOf, type Receipt } from "./receipt.ts";

type Place = { agentId: number; seq: number };

/**
 * A receipt for an interaction that the caller may read. Given what `ask` returned, it calls no node. It throws
 * `refused` if the receipt would show more than the question and the answer, or the text of a grant that has ended.
 *
 * @example
 * const answer = await ask(connection, nodes, { agentId, text: "Is invoice 42 paid?" });
 * const receipt = await createReceipt(connection, nodes, answer);
 * const earlier = await createReceipt(connection, nodes, { agentId, seq: 7 });
 */
export async function createReceipt(
  connection: Connection,
  nodes: NodeClient,
  interaction: Place | Landed,
): Promise<Receipt> {
  const { seq, blockNumber, record } =
    "record" in interaction ? interaction : await findLanded(connection, nodes, interaction);
  const refusal = (why: string): QuorateError =>
    new QuorateError("refused", `Interaction ${seq} has no receipt, because ${why}.`);

  // The caller's copy, or that of a member which lags, may be from before the grant ended.
  const ended = (await getGrantStates(connection, grantsOf(record))).find(({ status }) => status !== "live");
  if (ended) throw refusal(`its answer rests on grant ${ended.grantId}, which is ${ended.status}`);

  const { header, parts } = record;
  const [question, answer] = parts;
  if (question?.kind !== "request" || !answer) throw unread(seq, nodes);
  const excess = excessOf(header, question.request);
  if (excess) throw refusal(`it would also show ${excess}`);
  await requireIntact(connection, seq, record);

  const { chainId, contracts } = connection.deployment;
  const shown = { header: toJson(header), question: toJson(question), answer: toJson(answer) };
  return { version: 1, chainId, ledger: contracts.InteractionLedger, seq, blockNumber, ...shown };
}

async function requireIntact(
  { deployment }: Connection,
  seq: number,
  record: InteractionRecord,
): Promise<void> {
  const check = await checkRecord(deployment, record);
  if (check.status === "valid") return;
  throw new QuorateError(
    "corrupt",
    `This copy of interaction ${seq} is wrong: ${check.reason}. Fetch it again.`,
  );
}

function unread(seq: number, { signer }: NodeClient): QuorateError {
  return new QuorateError(
    "forbidden",
    `No member gave the text of interaction ${seq} to ${signer.address}. Use the key of its asker, the agent's owner or a reader.`,
  );
}

async function findLanded(connection: Connection, nodes: NodeClient, place: Place): Promise<Landed> {
  const { agentId } = place;
  const seq = parse(schema.positive, place.seq, "interaction's number");
  const agent = await getAgent(connection, agentId);
  const { length } = await getHistoryHead(connection, agentId);
  const entry = seq <= length && (await findEntry(withHints(connection, nodes), { agentId, seq }));
  if (!entry) {
    throw new QuorateError(
      "not_found",
      `There is no interaction ${seq}: the history of agent ${agentId} has ${length}. See \`quorate history ${agentId}\`.`,
    );
  }
  const committee = await committeeOf(connection, agent);
  const records = await getRecords(connection, nodes, { agentId, committee, entries: [entry] });
  const record = records.get(entry.record);
  if (!record) throw unread(seq, nodes);
  return { seq, blockNumber: entry.blockNumber, record };
}

/** Reads the one block that a member names. Only if none names the right one is the whole history read. */
async function findEntry(connection: Connection, { agentId, seq }: Place): Promise<LandedEntry | undefined> {
  for await (const [said] of connection.hints?.entries(agentId, { from: seq, to: seq }) ?? []) {
    const logged = said && (await getEntriesAt(connection, agentId, [said.blockNumber]).catch(() => []));
    const entry = logged?.find((it) => it.seq === seq);
    if (entry) return entry;
  }
  return (await getProvenEntries(connection, agentId))[seq - 1];
}
