// node vote.ts GOVERNOR DESCRIPTION
// Puts a proposal to the Governor, and has the agent `delegate` find it in the logs and vote on it.
import { testGovernor, votesToken } from "@quorate/contracts/testing";
import { ask, awaitDecision, createNodeClient, getFollowUps, resolveAgent, sendRequest } from "@quorate/sdk";
import { formatEther, getAddress, getContract, parseEventLogs } from "viem";
import { connection, mined, walletOf } from "./local.ts";

const [typed = "", description = ""] = process.argv.slice(2);
const client = walletOf("owner");
const agent = await resolveAgent(connection, "delegate");
const governor = getContract({ address: getAddress(typed), abi: testGovernor.abi, client });
const token = getContract({ address: await governor.read.token(), abi: votesToken.abi, client });

await mined(token.write.delegate([agent.account]));
const { logs } = await mined(governor.write.propose([[client.account.address], [0n], ["0x"], description]));

// The agent is told neither the proposal's ID nor what it says.
const nodes = createNodeClient(connection.deployment, client.account);
const text = `Vote on the newest proposal of the Governor at ${governor.address}.`;
const answer = await ask(connection, nodes, { agentId: agent.agentId, text });
console.log(`The agent says: ${JSON.stringify(answer.response)}`);

// What its lobe proposed is a request of its own, with its own simulation, quorum and policy check.
for (const request of await getFollowUps(connection, answer)) {
  const { status } = await awaitDecision(connection, await sendRequest(connection, nodes, request));
  console.log(`Its decision is ${status}.`);
}
for (const { args } of parseEventLogs({ abi: governor.abi, eventName: "ProposalCreated", logs })) {
  const [against, inFavour] = await governor.read.proposalVotes([args.proposalId]);
  console.log(`Votes: ${formatEther(inFavour)} for, ${formatEther(against)} against.`);
}
