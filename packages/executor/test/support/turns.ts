import { registerTestCommittee, startTestChain } from "@quorate/deploy/testing";
import { Definition, Proposal, randomHash } from "@quorate/protocol";
import { getPin, mintTransaction, resolveAgent } from "@quorate/sdk";
import { runTool, toolsFor, verdictOf } from "@quorate/tools";
import { parseEther } from "viem";

export const supplier = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
export const stranger = "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC";

export const proposal = Proposal.parse({
  key: "invoice-42",
  attempt: 1,
  action: { target: supplier, value: parseEther("0.5") },
  toleranceBps: 0,
});

export const memoryOf = (seq, text, fields) => ({
  seq,
  part: 0,
  author: stranger,
  time: 1_800_000_000,
  kind: "evidence",
  text,
  ...fields,
});

/** An agent with 10 ETH on a chain of its own, and a way to run a lobe for it with the real tools. */
export async function startTurns() {
  const chain = await startTestChain();
  const { connection } = chain;
  const owner = await chain.newAccount();
  const { committeeId } = await registerTestCommittee(chain);
  const minted = { label: "treasury", role: "expert", definitionHash: randomHash(), committeeId };
  await chain.send(owner, mintTransaction(connection, { owner: owner.address, ...minted }));
  const agent = await resolveAgent(connection, "treasury");
  await chain.send(owner, { to: agent.account, value: parseEther("10") });
  const pin = await getPin(connection);
  const audiences = { askers: "anyone", proposers: "anyone", readers: "anyone" };

  /** Gives the lobe's `reply` or its `error`, its `calls`, and the `verdict` that an executor would sign. */
  async function run(lobe, { fields, recent = [], recalled = [], prompts, signal, ...asked } = {}) {
    const body = { version: 1, salt: randomHash(), executors: [owner.address], ...audiences, ...fields };
    const definition = Definition.parse(body);
    const request = {
      agentId: agent.agentId,
      asker: owner.address,
      text: "Hello.",
      deadline: pin.timestamp + 300,
      nonce: randomHash(),
      ...asked,
    };
    const calls = [];
    const context = { connection, agent, definition, request, pin, calls };
    const turn = {
      agent,
      definition,
      request,
      prompts,
      memory: { recent, recalled },
      tools: toolsFor(definition, request),
      signal: signal ?? new AbortController().signal,
      async call(name, input) {
        calls.push(await runTool(context, name, input));
        return calls.at(-1).observation;
      },
    };
    return lobe(turn).then(
      (reply) => ({ reply, calls, verdict: verdictOf(context) }),
      (error) => ({ error, calls }),
    );
  }

  return { agent, owner: owner.address, run, stop: () => chain.stop() };
}
