import { agentRegistryAbi } from "@quorate/contracts";
import { isQuorateError } from "@quorate/protocol";
import { getAbiItem, toEventSelector } from "viem";
import type { Connection } from "../connection.ts";
import { getAgent } from "./agents.ts";
import { registryOf } from "./contracts.ts";
import { agentTopic, getLogs, logSpanOf } from "./logs.ts";
import { getBlockNumber } from "./rpc.ts";
import { getLogsIfFew } from "./search.ts";

const newEpoch = (["AgentTransferred", "CommitteeSet", "ConsentWithdrawn", "DefinitionSet"] as const).map(
  (name) => toEventSelector(getAbiItem({ abi: agentRegistryAbi, name })),
);

/** Enough for the ten minutes of a follow-up, on 200 ms blocks and 10 of them in a call. */
const MAX_CALLS = 300;

/**
 * Whether an agent that is now in `epoch` was in it already just before a block. If the RPC has dropped that state,
 * its logs must show no change since.
 */
export async function wasInEpoch(
  connection: Connection,
  { agentId, epoch, beforeBlock }: { agentId: number; epoch: number; beforeBlock: number },
): Promise<boolean> {
  try {
    return (await getAgent(connection, agentId, { blockNumber: beforeBlock - 1 })).epoch === epoch;
  } catch (error) {
    if (isQuorateError(error, "not_found")) return false;
    if (!isQuorateError(error, "unavailable")) throw error;
    const range = { fromBlock: beforeBlock, toBlock: await getBlockNumber(connection) };
    const filter = {
      address: registryOf(connection).address,
      topics: [newEpoch, agentTopic(agentId)],
      ...range,
    };
    // A recent block's state is never dropped, so that failure is the RPC's, and its logs are no better.
    if (range.toBlock - beforeBlock < 64) throw error;
    const logs = await getLogsIfFew(connection, filter);
    if (!logs && range.toBlock - beforeBlock > logSpanOf(connection) * MAX_CALLS) throw error;
    return (logs ?? (await getLogs(connection, filter))).length === 0;
  }
}
