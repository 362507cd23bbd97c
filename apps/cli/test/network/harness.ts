import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtinLobes } from "@quorate/executor";
import { createLogger } from "@quorate/host";
import {
  Action,
  committerRoutes,
  Definition,
  ETH,
  hashDefinition,
  randomHash,
  requestIdOf,
  signCandidate,
  sleep,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, afterEach, beforeAll, vi } from "vitest";
import { startLocalNetwork } from "../../src/index.ts";

export const newAccount = () => privateKeyToAccount(generatePrivateKey());
export const payment = (to, ether) => Action.parse({ target: to, value: parseEther(ether) });

/** Looks less often the longer it has waited, since each look takes its time from the network's own thread. */
export function eventually(check) {
  const start = performance.now();
  const look = () => sleep(Math.min((performance.now() - start) / 4, 500)).then(() => check());
  return vi.waitFor(look, { timeout: 120_000, interval: 25 });
}

/** One whole network for a test file. After each test its nodes are running again, with their own lobes. */
export function useNetwork(settings = {}, options = {}) {
  const home = mkdtempSync(join(tmpdir(), "quorate-"));
  const logs = [];
  const lobes = [];
  const stopped = new Set();
  const harness = { home, logs, lobes };

  beforeAll(async () => {
    const network = await startLocalNetwork({
      home,
      port: 0,
      // The grace is long, so that a slow machine still hears every executor that is running.
      settings: { handoverMs: 1_000, retryMs: 200, graceMs: 20_000, ...settings },
      lobes: (index) => (uri) => lobes[index] ?? builtinLobes(uri),
      log: createLogger("info", { write: (line) => logs.push(JSON.parse(line)) }),
      ...options,
    });
    Object.assign(harness, network, operations(network, stopped));
  });
  afterEach(async () => {
    lobes.length = 0;
    await harness.start(...stopped);
  });
  afterAll(async () => {
    await harness.stop?.();
    rmSync(home, { recursive: true, force: true });
  });
  return harness;
}

function operations({ connection, accounts: { owner }, committeeId, committers, executors }, stopped) {
  const clientOf = (account) => sdk.createNodeClient(connection.deployment, account);
  const nodes = clientOf(owner);
  const members = committers.map(({ account, url }) => ({ account: account.address, endpoint: url }));
  const send = (transaction, account = owner) => sdk.sendTransaction(connection, account, transaction);
  const define = (fields) =>
    Definition.parse({
      version: 1,
      salt: randomHash(),
      rules: { limits: [{ asset: ETH, amount: parseEther("5") }] },
      executors: executors.map(({ account }) => account.address),
      askers: [owner.address],
      proposers: [owner.address],
      readers: [owner.address],
      ...fields,
    });

  return {
    owner,
    nodes,
    members,
    clientOf,
    send,
    async halt(...halting) {
      for (const node of halting) stopped.add(node);
      await Promise.all(halting.map((node) => node.stop()));
    },
    async start(...starting) {
      for (const node of starting) stopped.delete(node);
      await Promise.all(starting.map((node) => node.start()));
    },

    /** An agent with 10 ETH, which may pay 1 ETH at a time and 3 ETH a day unattended. */
    async createAgent(fields = {}, policy = {}) {
      const definition = define(fields);
      const label = `agent-${randomHash().slice(2, 10)}`;
      const definitionHash = hashDefinition(definition);
      await send(
        sdk.mintTransaction(connection, {
          owner: owner.address,
          label,
          role: "expert",
          definitionHash,
          committeeId,
        }),
      );
      const agent = await sdk.resolveAgent(connection, label);
      const { agentId } = agent;
      const budgets = [
        { asset: ETH, perDecision: parseEther("1"), perPeriod: parseEther("3"), period: 86_400 },
      ];
      const whole = { budgets, anyPayee: true, payees: [], calls: [], approver: 0, ...policy };
      await send(sdk.setPolicyTransaction(connection, { agentId, policy: whole }));
      await send({ to: agent.account, data: "0x", value: parseEther("10"), description: "fund the agent" });
      await sdk.publishDefinition(connection, nodes, { agentId, definition });
      return { ...agent, definition };
    },
    async redefine({ agentId }, fields, as = owner) {
      const definition = define(fields);
      await send(
        sdk.setDefinitionTransaction(connection, { agentId, definitionHash: hashDefinition(definition) }),
        as,
      );
      await sdk.publishDefinition(connection, nodes, { agentId, definition });
      return { ...(await sdk.getAgent(connection, agentId)), definition };
    },

    ask: ({ agentId }, text, options = {}) => sdk.ask(connection, nodes, { agentId, text, ...options }),
    propose: ({ agentId }, key, action, options = {}) =>
      sdk.propose(connection, nodes, { agentId, key, action, ...options }),
    balanceOf: (address) => connection.client.getBalance({ address }),
    lengthOf: async ({ agentId }) => (await sdk.getHistoryHead(connection, agentId)).length,

    /** Gives a request to one member, without waiting for its end. */
    async submit({ agentId }, options, member = members[0]) {
      const request = await sdk.signRequest(connection, owner, { agentId, text: "", ...options });
      await nodes.call(member, committerRoutes.submitRequest, { request });
      const requestId = requestIdOf(connection.deployment, request);
      const status = (at = member) =>
        nodes.call(at, committerRoutes.requestStatus, { agentId, requestId, waitMs: 0 });
      return { request, requestId, status, outcome: () => sdk.sendRequest(connection, nodes, request) };
    },

    /** A candidate as an honest executor with no memory and no tool calls would sign it, but for `changes`. */
    forge(executor, agent, { job, request }, { text = "Made by hand.", calls = [], ...changes } = {}) {
      return signCandidate(connection.deployment, executor, {
        job,
        epoch: agent.epoch,
        definition: agent.definitionHash,
        asker: request.asker,
        session: request.session,
        memory: { recent: [], recalled: [] },
        parts: [
          { kind: "request", salt: randomHash(), request },
          { kind: "response", salt: randomHash(), text },
          ...calls.map((call) => ({ kind: "tool", salt: randomHash(), call })),
        ],
        ...changes,
      });
    },
  };
}

/** A lobe that looks at the simulation, and then gives the same verdict whatever it saw. */
export const always =
  (approval) =>
  async ({ call }) => {
    await call("introduce_decision", {});
    await call("reply_decision", { approval });
    return { text: approval ? "I approve." : "I reject." };
  };
