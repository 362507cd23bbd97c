import { certify, registerTestCommittee, startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { Definition, hashRecord, randomHash, sessionOf, signCandidate } from "@quorate/protocol";
import { createChainClient, getPin, mintTransaction, resolveAgent } from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { afterAll, afterEach, vi } from "vitest";
import { openReplica, openSearch } from "../src/index.ts";
import { newDatabase } from "./store.ts";

/** A real chain, with an RPC in front of it that a test can make misbehave. */
export async function useHistories() {
  const chain = await startTestChain();
  const proxy = await startRpcProxy(chain.rpcUrl);
  afterEach(() => proxy.inject());
  afterAll(() => Promise.all([proxy.stop(), chain.stop()]));
  const { deployment } = chain.connection;
  const connection = {
    deployment,
    client: createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId }),
  };
  const committee = await registerTestCommittee(chain);
  const { committeeId, member: account } = committee;

  /** A new agent, and an empty replica of its history. */
  async function newHistory(given) {
    const label = `agent-${randomHash().slice(2, 10)}`;
    const mint = { owner: account.address, label, role: "expert", definitionHash: randomHash(), committeeId };
    await chain.send(account, mintTransaction(connection, mint));
    const { agentId } = await resolveAgent(connection, label);
    const database = given ?? (await newDatabase());
    const onRewind = vi.fn(async () => {});
    const replica = await openReplica({
      connection,
      database,
      onRewind,
      search: await openSearch({ database }),
    });
    const landed = [];

    function recordOf(
      text,
      { session: name = "default", response = "Noted.", calls = [], asked, verdict } = {},
    ) {
      const session = sessionOf(agentId, name);
      const origin = { kind: "signed", signature: "0x" };
      const request = {
        version: 1,
        agentId,
        asker: account.address,
        session,
        text,
        deadline: 1,
        nonce: randomHash(),
        origin,
        ...asked,
      };
      return signCandidate(deployment, account, {
        job: {
          agentId,
          requestId: randomHash(),
          basis: 0,
          pin: { number: 1, hash: randomHash(), timestamp: 1_000 },
          round: 1,
        },
        epoch: 1,
        definition: mint.definitionHash,
        asker: request.asker,
        session,
        memory: { recent: [], recalled: [] },
        ...(verdict && { verdict }),
        parts: [
          { kind: "request", salt: randomHash(), request },
          { kind: "response", salt: randomHash(), text: response },
          ...calls.map((call) => ({ kind: "tool", salt: randomHash(), call })),
        ],
      });
    }

    async function commit(...records) {
      const entries = records.map((record) => ({ record: hashRecord(record), executor: account.address }));
      const certificate = await certify(chain, committee, agentId, { entries });
      await chain.send(account, commitTransaction(connection, certificate, { execute: false }));
      landed.push(...records);
    }

    const follow = async (block) => replica.follow(agentId, block ?? (await getPin(chain.connection)));
    const definitionOf = (fields) =>
      Definition.parse({
        version: 1,
        salt: randomHash(),
        executors: [account.address],
        askers: [],
        proposers: [],
        readers: [],
        ...fields,
      });

    const placeOf = ({ session = "default", basis = Number.MAX_SAFE_INTEGER, ...fields } = {}) => ({
      agentId,
      session: sessionOf(agentId, session),
      askerScope: account.address,
      basis,
      definition: definitionOf(fields),
      isHidden: () => true,
    });

    return {
      agentId,
      database,
      replica,
      onRewind,
      recordOf,
      commit,
      follow,
      say: async (text, options) => commit(await recordOf(text, options)),
      sync: () => follow().then(() => replica.fill(agentId, 1, [async () => landed])),
      placeOf,
      recent: (fields) => replica.recent(placeOf(fields)),
    };
  }

  return { chain, proxy, account, newHistory };
}

/** What was asked, in a list of remembered items. */
export const asked = (remembered) =>
  remembered.filter(({ item }) => item.part === 0).map(({ item }) => item.text);
