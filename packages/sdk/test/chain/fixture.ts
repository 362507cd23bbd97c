import { certify, registerTestCommittee, startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { Action, decisionIdOf, ETH, hashDecisionKey, randomHash } from "@quorate/protocol";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { afterAll, afterEach } from "vitest";
import {
  createChainClient,
  mintTransaction,
  resolveAgent,
  setPolicyTransaction,
} from "../../src/chain/index.ts";
import { commitTransaction } from "../../src/internal.ts";

export const randomAddress = () => privateKeyToAddress(generatePrivateKey());

export const budget = {
  asset: ETH,
  perDecision: parseEther("1"),
  perPeriod: parseEther("2"),
  period: 86_400,
};
export const policy = { budgets: [budget], anyPayee: true, payees: [], calls: [], approver: 0 };

/** A chain for one test file. The connection goes through a proxy, which is mended after each test. */
export async function setUp(start = startTestChain) {
  const chain = await start();
  const proxy = await startRpcProxy(chain.rpcUrl);
  afterEach(() => proxy.inject());
  afterAll(() => Promise.all([proxy.stop(), chain.stop()]));
  const { deployment } = chain.connection;
  const connect = (options = {}) => ({
    deployment,
    client: createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId, ...options }),
  });
  const connection = connect();
  const committee = await registerTestCommittee(chain);
  const owner = await chain.newAccount();
  let minted = 0;

  function mintOf(fields = {}) {
    const { committeeId } = committee;
    return mintTransaction(connection, {
      owner: owner.address,
      label: `agent-${++minted}`,
      role: "expert",
      definitionHash: randomHash(),
      committeeId,
      ...fields,
    });
  }

  async function mint({ label = `agent-${++minted}`, ...fields } = {}) {
    await chain.send(owner, mintOf({ label, ...fields }));
    return resolveAgent(chain.connection, `${label}.${deployment.parentName}`);
  }

  async function mintTreasury() {
    const agent = await mint();
    await chain.testClient.setBalance({ address: agent.account, value: parseEther("10") });
    await chain.send(owner, setPolicyTransaction(connection, { agentId: agent.agentId, policy }));
    return agent;
  }

  async function commit(agentId, content = {}, execute = false) {
    const certificate = await certify(chain, committee, agentId, content);
    return {
      certificate,
      receipt: await chain.send(owner, commitTransaction(connection, certificate, { execute })),
    };
  }

  /** Commits a verdict on a payment of `eth`. */
  async function decide(
    agentId,
    { key = "invoice-42", proposer = undefined, eth = "1", execute = false, ...fields } = {},
  ) {
    const value = parseEther(eth);
    const verdict = {
      key: hashDecisionKey(key, proposer),
      attempt: 1,
      approved: true,
      needsHuman: false,
      deadline: 2 ** 39,
      action: Action.parse({ target: randomAddress(), value }),
      bounds: [{ asset: ETH, min: -value, max: -value }],
      ...fields,
    };
    const { receipt } = await commit(agentId, { verdict }, execute);
    return { ...verdict, decisionId: decisionIdOf(agentId, verdict.key), receipt };
  }

  return {
    chain,
    proxy,
    connect,
    connection,
    deployment,
    committee,
    owner,
    mintOf,
    mint,
    mintTreasury,
    commit,
    decide,
  };
}
