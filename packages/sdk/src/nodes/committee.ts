import {
  type Agent,
  type Committee,
  groupBy,
  isQuorateError,
  type Member,
  QuorateError,
  sleep,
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
      : `${name} has no committee. Its owner can give it one with \`quorate agent move\`.`,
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

/** How long a read waits for one member before it asks the next as well. */
const HEDGE_MS = 2_000;

/** Hedged reads: asks members in turn until `ask` says that it has enough. `signal` then ends the calls still out. */
export async function askInTurn(
  members: readonly Member[],
  ask: (member: Member, signal: AbortSignal) => Promise<boolean>,
): Promise<void> {
  const enough = new AbortController();
  const { signal } = enough;
  const done = new Promise((resolve) => signal.addEventListener("abort", resolve));
  const asking: Promise<unknown>[] = [];
  try {
    for (const member of members) {
      if (signal.aborted) return;
      const call = ask(member, signal).then((isEnough) => isEnough && enough.abort());
      asking.push(call);
      await Promise.race([call, sleep(HEDGE_MS, signal)]);
    }
    await Promise.race([Promise.all(asking), done]);
  } finally {
    enough.abort();
  }
}

/** Reads from the first member to answer. One member's refusal is not the committee's, so it goes on to the next. */
export async function fromAnyMember<Result>(
  { members }: Committee,
  call: (member: Member, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const [results, errors]: [Result[], unknown[]] = [[], []];
  await askInTurn(members, async (member, signal) => {
    try {
      results.push(await call(member, signal));
    } catch (error) {
      errors.push(error);
    }
    return results.length > 0;
  });
  if (results.length === 0) throw mostTelling(errors);
  return results[0] as Result;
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
