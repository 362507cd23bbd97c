import {
  AddressBook,
  type Committee,
  committerRoutes,
  Definition,
  firstPage,
  hashAddressBook,
  hashDefinition,
  InteractionRecord,
  type LandedEntry,
  MAX_RECORDS,
  QuorateError,
  schema,
} from "@quorate/protocol";
import { z } from "zod";
import { getAgent, getCommittee, getPolicy } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import { getAddressBook } from "./address-book.ts";
import { faultOf, getExcuse } from "./audit.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, mostTelling } from "./committee.ts";
import { getDefinition } from "./definitions.ts";
import { withHints } from "./hints.ts";
import { getHistory, getProvenEntries } from "./history.ts";

/** A new member is told where this many interactions landed, which is as many as fit in a call. */
const MAX_PLACES = 25_000;

/** An agent's history outside any node. `null` stands for a record that no member had. */
export const HistoryExport = z.strictObject({
  version: z.literal(1),
  chainId: schema.positive,
  startBlockHash: schema.hash,
  ledger: schema.address,
  agentId: schema.positive,
  definition: Definition,
  addressBook: AddressBook.optional(),
  records: z.array(InteractionRecord.nullable()),
});
export type HistoryExport = z.output<typeof HistoryExport>;

/**
 * The agent's definition, address book and records, each checked against the chain. The caller must be able to read them.
 *
 * @example
 * const exported = await exportHistory(connection, nodes, { agentId });
 * await importHistory(connection, nodes, exported, { committeeId: 2 });
 * await sendTransaction(connection, account, setCommitteeTransaction(connection, { agentId, committeeId: 2 }));
 */
export async function exportHistory(
  connection: Connection,
  nodes: NodeClient,
  { agentId }: { agentId: number },
): Promise<HistoryExport> {
  const { chainId, startBlockHash, contracts } = connection.deployment;
  const definition = await getDefinition(connection, nodes, await getAgent(connection, agentId));
  const addressBook = await getAddressBook(connection, nodes, agentId);
  const records = (await getHistory(connection, nodes, { agentId })).map(({ record }) => record ?? null);
  return {
    version: 1,
    chainId,
    startBlockHash,
    ledger: contracts.InteractionLedger,
    agentId,
    definition,
    ...(addressBook && { addressBook }),
    records,
  };
}

/** What {@link importHistory} did. */
export type Imported = {
  interactions: number;
  /** For each member that took them, how many interactions it still has no body for. */
  members: { account: Committee["members"][number]["account"]; lacking: number }[];
};

/**
 * Checks an export against the chain, and gives it to the agent's committee or, before a move, to the one
 * named. Nothing is sent if any record is false. It is safe to repeat.
 */
export async function importHistory(
  connection: Connection,
  nodes: NodeClient,
  exported: HistoryExport,
  { committeeId }: { committeeId?: number } = {},
): Promise<Imported> {
  const { agentId, definition, addressBook: book } = exported;
  const { records, entries } = await checkExport(withHints(connection, nodes), exported);
  const agent = await getAgent(connection, agentId);
  const { members } = await (committeeId
    ? getCommittee(connection, committeeId)
    : committeeOf(connection, agent));

  const isCurrent = book && hashAddressBook(book) === (await getPolicy(connection, agentId)).addressBook;

  const results = await Promise.allSettled(
    members.map(async (member) => {
      if (hashDefinition(definition) === agent.definitionHash) {
        await nodes.call(member, committerRoutes.putDefinition, { agentId, definition });
      }
      if (isCurrent) await nodes.call(member, committerRoutes.putAddressBook, { agentId, book });
      for (let sent = 0; ; ) {
        const page = firstPage(records.slice(sent, sent + MAX_RECORDS));
        const input = {
          agentId,
          records: page,
          ...(sent === 0 && { entries: entries.slice(0, MAX_PLACES) }),
        };
        const { lacking } = await nodes.call(member, committerRoutes.putRecords, input);
        sent += page.length;
        if (sent === records.length) return { account: member.account, lacking };
      }
    }),
  );
  const taken = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  if (taken.length > 0) return { interactions: records.length, members: taken };
  throw mostTelling(results.flatMap((result) => (result.status === "rejected" ? [result.reason] : [])));
}

async function checkExport(
  connection: Connection,
  exported: HistoryExport,
): Promise<{ records: InteractionRecord[]; entries: LandedEntry[] }> {
  const { chainId, startBlockHash, contracts } = connection.deployment;
  const isOurs =
    exported.startBlockHash === startBlockHash && exported.ledger === contracts.InteractionLedger;
  if (exported.chainId !== chainId || !isOurs) {
    throw new QuorateError(
      "wrong_chain",
      "The export is from another deployment, and a history is true only on its own chain. Connect this home to that one with `quorate init`.",
    );
  }
  const entries = await getProvenEntries(connection, exported.agentId);
  const records = exported.records.filter((record) => record !== null);
  const isExcused = await getExcuse(connection, records);
  for (const [index, record] of exported.records.entries()) {
    const entry = entries[index];
    const context = { deployment: connection.deployment, agentId: exported.agentId, isExcused };
    const fault =
      record && (entry ? await faultOf(context, entry, record) : "the chain has no such interaction");
    if (fault)
      throw new QuorateError(
        "corrupt",
        `Interaction ${index + 1} of the export is wrong: ${fault}. Export it again.`,
      );
  }
  return { records, entries };
}
