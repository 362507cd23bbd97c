import { certify, registerTestCommittee, startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import {
  createAuthenticator,
  createLogger,
  createNotifier,
  createRoutes,
  handle,
  listen,
  longPoll,
  openDatabase,
} from "@quorate/host";
import { Action, committerRoutes, decisionIdOf, ETH, randomHash, Settings } from "@quorate/protocol";
import {
  createChainClient,
  getHistoryHead,
  mintTransaction,
  resolveAgent,
  setPolicyTransaction,
} from "@quorate/sdk";
import {
  createBlockWatcher,
  getDecisionState,
  isSignedBy,
  setEndpointTransaction,
} from "@quorate/sdk/internal";
import { getAddress, parseEther } from "viem";
import { afterAll, expect, onTestFinished, vi } from "vitest";
import { createRelayer } from "../src/index.ts";

/** One chain for each test file. Each test has its own committees, agents and relayers on it. */
export const chain = await startTestChain();
export const { connection, testClient } = chain;
export const { client, deployment } = connection;
export const owner = await chain.newAccount();
afterAll(chain.stop);

export const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 20 });

export const lengthOf = async ({ agentId }) => (await getHistoryHead(connection, agentId)).length;
export const landed = (agent, length = 1) => until(async () => expect(await lengthOf(agent)).toBe(length));
export const statusOf = async ({ decisionId }) => (await getDecisionState(connection, decisionId))?.status;
export const reaches = (decision, status) => until(async () => expect(await statusOf(decision)).toBe(status));

/** A committee of one, whose member offers whatever the test gives it, whether or not it has landed. */
export async function startMember() {
  const committee = await registerTestCommittee(chain);
  const { committeeId, member } = committee;
  const work = { certificates: [], confirmations: [], executions: [] };
  const notifier = createNotifier();
  const pulls = [];

  const handler = handle(committerRoutes.pullRelayWork, ({ known, waitMs }, { signal }) => {
    pulls.push(known);
    const unknown = (offers) => offers.filter(({ id }) => !known.includes(id));
    return longPoll(notifier, {
      waitMs,
      signals: [signal],
      look: async () => ({
        certificates: unknown(work.certificates),
        confirmations: unknown(work.confirmations),
        executions: unknown(work.executions),
      }),
      isReady: (offers) => Object.values(offers).flat().length > 0,
    });
  });
  const authenticate = createAuthenticator({
    deployment,
    node: member.address,
    isSignedBy: (...signed) => isSignedBy(connection, ...signed),
  });

  async function serve() {
    const server = await listen({ port: 0 });
    onTestFinished(server.close);
    server.serve(createRoutes([handler], { authenticate, log: createLogger("silent") }));
    await chain.send(member, setEndpointTransaction(connection, { committeeId, endpoint: server.url }));
    return server;
  }
  const server = await serve();

  return {
    committeeId,
    pulls,
    certify: (agent, content) => certify(chain, committee, agent.agentId, content),
    offer(certificate, id = randomHash()) {
      work.certificates.push({ id, certificate });
      notifier.notify();
    },
    offerConfirmation(confirmation) {
      work.confirmations.push({ id: randomHash(), confirmation });
      notifier.notify();
    },
    offerExecution({ agentId }, { decisionId, verdict: { action, bounds } }) {
      work.executions.push({ id: randomHash(), execution: { agentId, decisionId, action, bounds } });
      notifier.notify();
    },
    withdrawOffers() {
      work.certificates = [];
    },
    move: () => server.close().then(serve),
  };
}

/** An agent that may pay 1 ETH at a time unattended. */
export async function mintAgent({ committeeId }, balance = parseEther("10")) {
  const label = `a${randomHash().slice(2, 14)}`;
  const definitionHash = randomHash();
  await chain.send(
    owner,
    mintTransaction(connection, { owner: owner.address, label, role: "expert", committeeId, definitionHash }),
  );
  const agent = await resolveAgent(connection, label);
  const budgets = [{ asset: ETH, perDecision: parseEther("1"), perPeriod: parseEther("5"), period: 86_400 }];
  const policy = { budgets, anyPayee: true, payees: [], calls: [], approver: 0 };
  await chain.send(owner, setPolicyTransaction(connection, { agentId: agent.agentId, policy }));
  await testClient.setBalance({ address: agent.account, value: balance });
  return agent;
}

/** An approval to pay a new address. */
export function payment({ agentId }, ether = "1") {
  const [key, value, payee] = [randomHash(), parseEther(ether), getAddress(randomHash().slice(0, 42))];
  const verdict = {
    key,
    attempt: 1,
    approved: true,
    needsHuman: false,
    deadline: Math.floor(Date.now() / 1_000) + 86_400,
    action: Action.parse({ target: payee, value }),
    bounds: [{ asset: ETH, min: -value, max: -value }],
  };
  return {
    verdict,
    value,
    decisionId: decisionIdOf(agentId, key),
    paid: () => client.getBalance({ address: payee }),
  };
}

/** A relayer behind its own proxy. `fault` is in place before its first call. */
export async function startRelayer(
  members,
  { account, database = openDatabase(":memory:"), limits, fault, gasCap, gasCaps, serves } = {},
) {
  account ??= await chain.newAccount();
  const { address } = account;
  const proxy = await startRpcProxy(chain.rpcUrl);
  proxy.inject(fault);
  const rpcUrl = `${proxy.url}/v3/secret-api-key`;
  const proxied = { deployment, client: createChainClient({ rpcUrl, chainId: deployment.chainId }) };
  const lines = [];
  const relayer = await createRelayer({
    connection: proxied,
    account,
    database,
    limits,
    gasCap,
    gasCaps,
    serves,
    committeeIds: members.map(({ committeeId }) => committeeId),
    settings: Settings.parse({}),
    log: createLogger("debug", { write: (line) => lines.push(line) }),
    blocks: createBlockWatcher(proxied, { confirmations: 1, idleMs: 100 }),
  });

  const stopping = new AbortController();
  const running = relayer.run(stopping.signal);
  async function stop() {
    stopping.abort();
    await proxy.stop();
    await running;
  }
  onTestFinished(stop);

  const logged = (text) => lines.filter((line) => line.includes(text)).map((line) => JSON.parse(line));
  const callsTo = (name) => proxy.calls.filter(({ method }) => method === name);
  return {
    account,
    database,
    proxy,
    stop,
    logged,
    callsTo,
    says: (text, times = 1) => until(() => expect(logged(text).length).toBeGreaterThanOrEqual(times)),
    /** Each different transaction that reached the proxy. */
    broadcasts: () => [...new Set(callsTo("eth_sendRawTransaction").map(({ params }) => params[0]))],
    /** How many transactions it has paid for. */
    mined: () => client.getTransactionCount({ address }),
  };
}

/** A member and one of its agents, and a relayer that serves them. */
export async function setUp(options) {
  const member = await startMember();
  const agent = await mintAgent(member);
  return { member, agent, relayer: await startRelayer([member], options) };
}

export const onBroadcast = (fault) => (call, forward) =>
  call.method === "eth_sendRawTransaction" ? fault(call.params[0], forward) : undefined;

export const refusal = (message) => ({ error: { code: -32000, message } });

/** From now until the test ends, transactions wait in the pool for `mine`. */
export async function holdBlocks() {
  await testClient.setAutomine(false);
  onTestFinished(() => testClient.setAutomine(true));
}

export const mine = (blocks = 1) => testClient.mine({ blocks, interval: 0 });

export async function pooled({ account }) {
  const { pending, queued } = await testClient.getTxpoolContent();
  const key = account.address.toLowerCase();
  return Object.values({ ...pending[key], ...queued[key] });
}

export const inPool = (relayer, count = 1) =>
  until(async () => expect(await pooled(relayer)).toHaveLength(count));
