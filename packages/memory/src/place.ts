import {
  askerScopeOf,
  type Definition,
  type Header,
  hashPart,
  hashRecord,
  type InteractionRecord,
  QuorateError,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import type { Gate } from "./gate.ts";
import { derived } from "./parsed.ts";
import { markDamaged, type Stored } from "./records.ts";
import type { Store } from "./tables.ts";

/** Where in an agent's history a job stands, and what it may see from there. */
export type Place = {
  agentId: number;
  session: Hash;
  /** Whose interactions `memory.scope: asker` keeps it to. */
  askerScope: Address | Hash;
  basis: number;
  /** A clone's `memory.scope` is `session` here, whatever its definition says. */
  definition: Definition;
  isHidden: Gate;
};

const hashOfPart = derived(hashPart);
const hashOfHeader = derived((header: Header) => hashRecord({ header }));

/** Whether `memory.scope` lets the place recall an interaction. */
export function isInScope({ definition, session, askerScope }: Place, header: Header): boolean {
  const { scope } = definition.memory;
  if (scope === "session") return header.session === session;
  return scope === "agent" || askerScopeOf(header) === askerScope;
}

/** The interactions in the place's asker's scope. */
export async function askedIn(store: Store, { agentId, askerScope }: Place): Promise<Set<number>> {
  const query = store.selectFrom("records").select("seq").where("agent_id", "=", agentId);
  return new Set((await query.where("asker_scope", "=", askerScope).execute()).map(({ seq }) => seq));
}

/** The interactions that had been forgotten by the basis. */
export async function forgottenAt(store: Store, { agentId, basis }: Place): Promise<Set<number>> {
  const rows = await store
    .selectFrom("forgotten")
    .select("forgotten_seq")
    .where("agent_id", "=", agentId)
    .where("seq", "<=", basis)
    // A committee could have named an interaction that was yet to come, such as a later owner's.
    .whereRef("forgotten_seq", "<", "seq")
    .execute();
  return new Set(rows.map((row) => row.forgotten_seq));
}

/**
 * A stored record in which those of `indexes` that the place may see are present and true. The hashes are
 * checked again on each read, or a damaged store would make this node accuse honest ones.
 */
export async function requireIntact(
  store: Store,
  { agentId, isHidden }: Place,
  { seq, hash, record }: Stored,
  indexes: readonly number[],
): Promise<InteractionRecord> {
  const isIntact = (index: number): boolean => {
    const [part, summary] = [record?.parts[index], record?.header.parts[index]];
    if (!summary || summary.grants?.some(isHidden)) return true;
    return part ? hashOfPart(part) === summary.hash : false;
  };
  if (record && hashOfHeader(record.header) === hash && indexes.every(isIntact)) return record;
  await markDamaged(store, agentId, seq);
  throw new QuorateError(
    "corrupt",
    `This node's copy of agent ${agentId}'s interaction ${seq} is damaged. It will fetch another, so try again.`,
  );
}
