import { type Committee, createCache, keepOnErasure, memo, placeInLine } from "@quorate/protocol";
import type { Address } from "viem";
import { agentOf, idOf, type Relay } from "../task.ts";

/** For a committee whose members each run a relayer, which would otherwise all pay for every commit. */
export type Standby = {
  /** The committers of this relayer's own operator. */
  members: readonly Address[];
  /** How long each relayer leaves work to the one before it in line. */
  ms: number;
};

const REMEMBERED = 5_000;

/** Holds a committee's work back until it is this operator's turn. The line is that of its leaders. */
export function withStandby(
  relay: Relay,
  options: {
    committee: Pick<Committee, "members">;
    standby: Standby | undefined;
    down: ReadonlySet<Address>;
    now?: () => number;
  },
): Relay {
  const { committee, standby, down, now = () => performance.now() } = options;
  const member = committee.members.find(({ account }) => standby?.members.includes(account))?.account;
  if (!standby || !member) return relay;
  const firstSeen = keepOnErasure(createCache<number>(REMEMBERED));

  return async (task) => {
    const id = idOf(task);
    const since = memo(firstSeen, id, now);

    const length = task.kind === "commit" ? task.certificate.parent.length : 0;
    const place = placeInLine(committee, { agentId: agentOf(task), length, member, down });
    if (now() - since >= place * standby.ms) return relay(task);
    return { status: "waiting", reason: "It is another relayer's turn." };
  };
}
