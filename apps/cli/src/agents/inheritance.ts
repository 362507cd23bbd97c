// What a buyer takes over with an agent. A transfer ends the seller's policy and decisions, and not its memory.
import type { OpenAgent } from "@quorate/home/open";
import type { Agent, Definition } from "@quorate/protocol";
import { type Connection, getHistoryHead, resumeTransaction } from "@quorate/sdk";
import { dryRun, getListing } from "@quorate/sdk/internal";
import { count } from "../output/terminal.ts";

/** Whether it has changed hands, and its new owner has set no definition. The registry shows that only by refusing to resume it. */
export async function needsDefinition(connection: Connection, agent: Agent): Promise<boolean> {
  if (!agent.paused || agent.transfers === 0 || agent.role === "human") return false;
  const [tried] = await dryRun(connection, agent.owner, [resumeTransaction(connection, agent.agentId)]);
  return tried?.reverts !== undefined;
}

/** How the last owner would still steer an agent under `next`, its first definition since the transfer. */
export async function warningsOfSeller(
  { connection, agent }: OpenAgent,
  next: Definition,
): Promise<string[]> {
  const { length } = await getHistoryHead(connection, agent.agentId);
  const remembered = length - next.memoryFrom + 1;
  const { endpoint, uri, derivedUri } = await getListing(connection, agent.agentId);
  return [
    ...(endpoint || uri !== derivedUri
      ? [
          "Its A2A endpoint and ERC-8004 file are the seller's, so this update takes them down. Put up your own with: quorate agent publish",
        ]
      : []),
    ...(remembered > 0
      ? [
          `${agent.name} has changed hands, and the seller's memory still steers it. It will recall ${count(remembered, "interaction")} from before the transfer, with the notes and addresses in them and whatever it said from the seller's genesis memory. To start clean, put "memoryFrom: ${length + 1}" in its file. A bill that the seller paid is then no longer seen as a repeat under another key.`,
        ]
      : []),
    ...(next.genesis.length > 0
      ? [
          'The file\'s genesis memory steers it too, whatever "memoryFrom" says. If the file came from the seller, read every item of it, and its guidance and lists.',
        ]
      : []),
  ];
}
