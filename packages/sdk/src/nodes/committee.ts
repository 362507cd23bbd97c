import {
  type Agent,
  type Committee,
  groupBy,
  isQuorateError,
  type Member,
  QuorateError,
} from "@quorate/protocol";
import { getCommittee } from "../chain/index.ts";
import type { Connection } from "../connection.ts";

export async function committeeOf(connection: Connection, agent: Agent): Promise<Committee> {
  if (agent.committeeId !== 0) return getCommittee(connection, agent.committeeId);
  const name = agent.name || `Agent ${agent.agentId}`;
  throw new QuorateError(
    "agent_unavailable",
    agent.role === "human"
      ? `${name} is a human agent, and no node answers for it. Ask the person.`
      : `${name} has no committee. Its owner can move it to one.`,
  );
}

/** The first of the largest group of members' words that share a key. Of equal groups, the earliest wins. */
export function mostCommon<Word>(words: Iterable<Word>, keyOf: (word: Word) => unknown): Word | undefined {
  return [...groupBy(words, keyOf).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

/** The error to report when no member agreed: the reason that most of them gave, before any member's silence. */
export function mostTelling(errors: readonly unknown[]): unknown {
  const reasons = errors.filter((error) => !isQuorateError(error, "unavailable"));
  return (
    mostCommon(reasons, (error) => Object(error).code) ??
    new QuorateError(
      "network_down",
      "No member of the agent's committee answered. Check that its nodes are running.",
      {
        cause: errors[0],
      },
    )
  );
}

/** Tries members in turn. One member's refusal is not the committee's, so it goes on to the next. */
export async function fromAnyMember<Result>(
  { members }: Committee,
  call: (member: Member) => Promise<Result>,
): Promise<Result> {
  const errors: unknown[] = [];
  for (const member of members) {
    try {
      return await call(member);
    } catch (error) {
      errors.push(error);
    }
  }
  throw mostTelling(errors);
}

/** Calls every member, and throws only if none agreed. */
export async function toEveryMember(
  { members }: Committee,
  call: (member: Member) => Promise<unknown>,
): Promise<void> {
  const results = await Promise.allSettled(members.map(call));
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length === members.length) throw mostTelling(errors);
}

/** How long a client gives one member before it tries the next. */
export const MEMBER_MS = 10_000;
