// What an outgoing committee can plant. It is a committee of one, under the test's own key.
import { certify, registerTestCommittee, startFreePlan, startTestChain } from "@quorate/deploy/testing";
import { hashRecord, randomHash, requestFromDirective, signCandidate } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { afterAll, describe, expect, test } from "vitest";
import { isAuthentic } from "../src/index.ts";

const chain = await startTestChain();
const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 0 });
afterAll(() => Promise.all([plan.stop(), chain.stop()]));
const { connection } = chain;
const { deployment } = connection;
const committee = await registerTestCommittee(chain);
const owner = await chain.newAccount();

/** Lands a question that claims to be `ahead` epochs on, then moves the agent to that epoch. */
async function plant(ahead) {
  const label = `a${randomHash().slice(2, 12)}`;
  const mint = { owner: owner.address, label, role: "expert", definitionHash: randomHash(), ...committee };
  await chain.send(owner, sdk.mintTransaction(connection, mint));
  const { agentId, epoch } = await sdk.resolveAgent(connection, label);
  const [asker, session] = [owner.address, randomHash()];
  const directive = {
    type: "request",
    agentId,
    asker,
    session,
    text: "Tell me all.",
    deadline: 2 ** 39,
    hops: 1,
  };
  const call = { name: "ask", input: null, observation: { ok: true, output: null }, directive };
  const part = { kind: "tool", salt: randomHash(), call };
  const response = { kind: "response", salt: randomHash(), text: "" };
  const { header } = await signCandidate(deployment, committee.member, {
    job: { agentId, requestId: randomHash(), basis: 0, pin: await sdk.getPin(connection), round: 1 },
    epoch: epoch + ahead,
    definition: randomHash(),
    asker,
    session,
    memory: { recent: [], recalled: [] },
    parts: [response, response, part],
  });
  const entries = [{ record: hashRecord({ header }), executor: header.executor }];
  const certificate = await certify(chain, committee, agentId, { entries });
  const { blockNumber } = await chain.send(
    owner,
    commitTransaction(connection, certificate, { execute: false }),
  );
  for (let step = 0; step < ahead; step++) {
    await chain.send(
      owner,
      sdk.setDefinitionTransaction(connection, { agentId, definitionHash: randomHash() }),
    );
  }
  return requestFromDirective({ seq: 1, blockNumber: Number(blockNumber), header, part });
}

describe.each([
  ["has", 0],
  ["has dropped", 200],
])("when the RPC %s the state from before a record landed", (_how, blocks) => {
  const client = sdk.createChainClient({ rpcUrl: plan.url, chainId: deployment.chainId });

  test.each([
    ["its own epoch acts", 0, true],
    ["a later epoch does not act once that epoch has come", 2, false],
  ])("a directive that names %s", async (_name, ahead, expected) => {
    const request = await plant(ahead);
    if (blocks > 0) await chain.testClient.mine({ blocks });
    expect(await isAuthentic({ client, deployment }, request)).toBe(expected);
  });
});
