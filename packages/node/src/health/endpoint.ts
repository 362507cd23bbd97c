import type { HealthCheck, Logger } from "@quorate/host";
import { describeError, QuorateError } from "@quorate/protocol";
import { type Connection, getCommittee, sendTransaction } from "@quorate/sdk";
import { setEndpointTransaction } from "@quorate/sdk/internal";
import type { Address, LocalAccount } from "viem";
import { seldom } from "./checks.ts";

type Seat = { committeeId: number; endpoint: string };

async function isOnChain(connection: Connection, member: Address, { committeeId, endpoint }: Seat) {
  const { members } = await getCommittee(connection, committeeId);
  return members.find(({ account }) => account === member)?.endpoint === endpoint;
}

/** Whoever registers a committee chooses every member's endpoint, so each member sees to its own. */
export async function correctEndpoint(
  { connection, account, log }: { connection: Connection; account: LocalAccount; log: Logger },
  seat: Seat,
): Promise<void> {
  if (await isOnChain(connection, account.address, seat)) return;
  try {
    await sendTransaction(connection, account, setEndpointTransaction(connection, seat));
    log.info(seat, "updated this committer's endpoint on chain");
  } catch (error) {
    throw new QuorateError(
      error instanceof QuorateError ? error.code : "unavailable",
      `This committer's endpoint on chain is not ${seat.endpoint}, and updating it failed. ${describeError(error)} Then start the node again.`,
    );
  }
}

export function endpointCheck(connection: Connection, member: Address, seat: Seat): HealthCheck {
  const read = seldom(() => isOnChain(connection, member, seat), Boolean);
  return {
    name: "endpoint",
    severity: "warning",
    async run() {
      if (await read()) return `The endpoint on chain is ${seat.endpoint}.`;
      throw new QuorateError(
        "conflict",
        `This committer's endpoint on chain is not ${seat.endpoint}. Starting the node updates it, with gas from ${member}.`,
      );
    },
  };
}
