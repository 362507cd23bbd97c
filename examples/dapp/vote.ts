// node vote.ts GOVERNOR DESCRIPTION
// Puts a proposal to the Governor, and waits for the agent `delegate` to vote on it by itself.
import { setTimeout } from "node:timers/promises";
import { testGovernor, votesToken } from "@quorate/contracts/testing";
import { resolveAgent } from "@quorate/sdk";
import { formatEther, getAddress, getContract, parseEventLogs } from "viem";
import { connection, mined, walletOf } from "./local.ts";

const [typed = "", description = ""] = process.argv.slice(2);
const client = walletOf("owner");
const agent = await resolveAgent(connection, "delegate");
const governor = getContract({ address: getAddress(typed), abi: testGovernor.abi, client });
const token = getContract({ address: await governor.read.token(), abi: votesToken.abi, client });

await mined(token.write.delegate([agent.account]));
const { logs } = await mined(governor.write.propose([[client.account.address], [0n], ["0x"], description]));

// Nobody asks the agent. The event sets off its trigger, and its vote is a decision with a simulation and a quorum.
for (const { args } of parseEventLogs({ abi: governor.abi, eventName: "ProposalCreated", logs })) {
  const giveUpAt = Date.now() + 120_000;
  while (!(await governor.read.hasVoted([args.proposalId, agent.account]))) {
    if (Date.now() > giveUpAt) throw new Error("The agent has not voted. See: quorate trigger list delegate");
    await setTimeout(500);
  }
  const [against, inFavour] = await governor.read.proposalVotes([args.proposalId]);
  console.log(`Votes: ${formatEther(inFavour)} for, ${formatEther(against)} against.`);
}
