import { type Committee, isQuorateError, QuorateError, type Route } from "@quorate/protocol";
import { type CallOptions, type Connection, getCommittee, type NodeClient } from "@quorate/sdk";
import type { Address } from "viem";
import type { z } from "zod";

/** A committee as one node reaches it. */
export type Members = {
  committee: Omit<Committee, "members"> & { members: readonly { account: Address }[] };
  /** The members that did not answer their last call. */
  down: ReadonlySet<Address>;
  /** Everyone but this node, with those that are down last. */
  others(): Address[];
  heardFrom(member: Address): void;
  call<Input extends z.ZodType, Output extends z.ZodType>(
    member: Address,
    route: Route<Input, Output>,
    input: z.output<Input>,
    options?: CallOptions,
  ): Promise<z.output<Output>>;
};

/** A member that does not answer may have moved, so its endpoint is read again, at most this often. */
const REREAD_MS = 1_000;

export async function reachMembers(
  connection: Connection,
  nodes: NodeClient,
  committeeId: number,
): Promise<Members> {
  const committee = await getCommittee(connection, committeeId);
  const down = new Set<Address>();
  let { members } = committee;
  let readAt = Number.NEGATIVE_INFINITY;

  return {
    committee,
    down,
    others: () =>
      members
        .map(({ account }) => account)
        .filter((account) => account !== nodes.signer.address)
        .sort((a, b) => Number(down.has(a)) - Number(down.has(b))),
    heardFrom: (member) => void down.delete(member),
    async call(account, route, input, options) {
      if (down.has(account) && performance.now() - readAt > REREAD_MS) {
        readAt = performance.now();
        ({ members } = await getCommittee(connection, committeeId).catch(() => ({ members })));
      }
      const member = members.find((it) => it.account === account);
      if (!member) throw new QuorateError("not_found", `${account} is not in committee ${committeeId}.`);
      try {
        const output = await nodes.call(member, route, input, options);
        down.delete(account);
        return output;
      } catch (error) {
        if (!isQuorateError(error, "unavailable")) down.delete(account);
        else if (!options?.signal?.aborted) down.add(account);
        throw error;
      }
    },
  };
}
