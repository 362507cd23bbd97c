import { fileURLToPath } from "node:url";
import { ether, formatSum } from "@quorate/forms/asset";
import { fundTransaction } from "@quorate/forms/funds";
import { type Home, type OpenAgent, reach } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { type Agent, ETH, QuorateError } from "@quorate/protocol";
import { ask, getBalance, getCommittee, getPolicy, type Interaction, listAgents } from "@quorate/sdk";
import { type Address, parseEther } from "viem";
import { createAgent } from "../agents/apply.ts";
import { type AgentFile, readAgentFile } from "../agents/file.ts";
import { submit } from "../agents/owner.ts";
import { describeOutcome } from "../output/agent.ts";
import { describeAnswer, describeLobe } from "../output/interaction.ts";
import { describeReceipts } from "../output/receipts.ts";
import { giveLobe, RULES_LOBE } from "./lobe.ts";
import { answerOf, type Narrator } from "./narrator.ts";

/** The tour's agent, and what its file and its policy say. */
export type Treasury = OpenAgent & {
  approver: Agent;
  supplier: Address;
  perDecision: bigint;
  hasModel: boolean;
};

const FUNDS = parseEther("10");
const FACT = "Invoice 42 is for the office chairs.";

function example(name: string): AgentFile {
  return readAgentFile(fileURLToPath(new URL(`../../../../examples/${name}.yaml`, import.meta.url)));
}

/** Each tour numbers its own agents, so it starts with a whole budget and leaves the plain names free. */
async function castFiles({ connection }: Home): Promise<{ human: AgentFile; treasury: AgentFile }> {
  const [human, treasury] = [example("alice"), example("treasury")];
  const taken = new Set((await listAgents(connection)).map(({ label }) => label));
  let number = 1;
  while ([human, treasury].some(({ fields }) => taken.has(`${fields.name}-${number}`))) number++;
  for (const { fields } of [human, treasury]) fields.name += `-${number}`;
  if (treasury.fields.policy) treasury.fields.policy.approver = human.fields.name;
  return { human, treasury };
}

export async function mintAndFund(home: Home, tour: Narrator, lobe: string): Promise<Treasury> {
  const { connection } = home;
  tour.begin("Mint a treasury agent and fund it");
  const files = await castFiles(home);
  giveLobe(files.treasury, lobe);
  const hasModel = lobe !== RULES_LOBE;
  const human = await createAgent(home, files.human, {
    owner: await resolveSigner(home, "alice"),
    unsigned: false,
  });
  const created = await createAgent(home, files.treasury, { unsigned: false });
  const { agent, spec } = created;
  const { definition } = spec;
  const payees = definition?.rules?.payees;
  const supplier = Array.isArray(payees) ? payees[0] : undefined;
  const budget =
    agent && (await getPolicy(connection, agent.agentId)).budgets.find(({ asset }) => asset === ETH);
  if (!agent || !human.agent || !definition || !supplier || !budget) {
    throw new QuorateError(
      "invalid_input",
      "The tour needs a payee and an ETH budget in examples/treasury.yaml. Put them back.",
    );
  }

  const transactions = [fundTransaction({ asset: ether, amount: FUNDS }, agent)];
  const funded = await submit(home, { from: agent.owner, transactions, unsigned: false });
  const balance = await getBalance(connection, ETH, agent.account);
  tour.expect("the treasury's balance in wei", balance, FUNDS);
  const { threshold, members } = await getCommittee(connection, agent.committeeId);
  const sent = [human, created, funded].flatMap((it) => it.sent);
  tour.note({ txHashes: sent.map(({ txHash }) => txHash) });
  tour.say(
    `${agent.name} holds ${formatSum(balance, ether)}. It runs on ${describeLobe(definition.lobe)}.`,
    ...(hasModel ? [`Its guidance is: ${definition.guidance}`] : []),
    `${definition.executors.length} nodes run each request, and ${threshold} of ${members.length} others must check and sign the result.`,
    `The contract lets it spend ${formatSum(budget.perDecision, ether)} at a time and ${formatSum(budget.perPeriod, ether)} a day. More needs Alice's signature.`,
  );
  tour.detail(
    `It is agent ${agent.agentId}, made from examples/treasury.yaml. Its account is ${agent.account}.`,
    `Its supplier is ${supplier}, and Alice is the holder of ${human.agent.name}.`,
    ...describeOutcome({ sent, unsigned: [] }).map((line) => line.trim()),
  );
  return {
    ...reach(home, agent),
    approver: human.agent,
    supplier,
    perDecision: budget.perDecision,
    hasModel,
  };
}

export async function askAloud(
  { connection, nodes, agent }: Treasury,
  tour: Narrator,
  text: string,
  session?: string,
): Promise<Interaction> {
  tour.say(`> ${text}`);
  const interaction = await ask(connection, nodes, { agentId: agent.agentId, text, session });
  const txHashes = [interaction.txHash];
  tour.note({ txHashes });
  tour.detail(...describeAnswer(interaction), ...(await describeReceipts(connection, txHashes)));
  return interaction;
}

export async function askTwice(treasury: Treasury, tour: Narrator): Promise<void> {
  tour.begin("Tell it something, and ask about it later");
  const first = await askAloud(treasury, tour, FACT);
  const second = await askAloud(treasury, tour, "What is invoice 42 for?");
  tour.brief(...answerOf(second));
  tour.expect("whether it was shown the first interaction", second.memory.recent.includes(first.seq), true);
  if (treasury.hasModel) {
    if (!/chair/i.test(second.response))
      tour.say("The model was told of the chairs, and its answer leaves them out.");
    return;
  }
  tour.expect("whether its answer quotes the first interaction", second.response.includes(FACT), true);
}
