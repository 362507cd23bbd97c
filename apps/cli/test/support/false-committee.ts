import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setBalance } from "@quorate/deploy";
import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import * as protocol from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction, setEndpointTransaction } from "@quorate/sdk/internal";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { onTestFinished } from "vitest";

const { Action, ETH, hashDecisionKey, hashRecord, randomHash } = protocol;

/** A verdict's action and bounds, for a payment of ether. */
export function paying(target, ether) {
  const value = parseEther(ether);
  return { action: Action.parse({ target, value }), bounds: [{ asset: ETH, min: -value, max: -value }] };
}

/** An agent of `owner` with 200 ETH, whose committee of one certifies and serves whatever the test likes. */
export async function withFalseCommittee(connection, owner) {
  const { deployment, client } = connection;
  const send = (account, it) =>
    sdk.sendTransaction(connection, account, { value: 0n, description: "set up", ...it });
  async function newAccount() {
    const account = privateKeyToAccount(generatePrivateKey());
    await setBalance(client, account.address, parseEther("1"));
    return account;
  }
  const chain = { connection, send, newAccount };
  const committee = await registerTestCommittee(chain);
  const { committeeId, member } = committee;

  const records = new Map();
  const server = createServer(async (request, response) => {
    const { hashes } = await json(request);
    const isServed = request.url === protocol.committerRoutes.getRecords.path;
    const body = isServed
      ? { records: hashes.map((hash) => records.get(hash) ?? null) }
      : { error: { code: "unavailable", message: "Try another member." } };
    response.writeHead(isServed ? 200 : 503).end(protocol.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  await send(member, setEndpointTransaction(connection, { committeeId, endpoint }));

  const label = `misled-${randomHash().slice(2, 10)}`;
  const mint = { owner: owner.address, label, role: "expert", definitionHash: randomHash(), committeeId };
  await send(owner, sdk.mintTransaction(connection, mint));
  const agent = await sdk.resolveAgent(connection, label);
  const { agentId } = agent;
  await setBalance(client, agent.account, parseEther("200"));

  /** Lands `onChain` under `key`. The record tells of `told`, and its header of `signed`. Either may be the truth. */
  async function decide(
    key,
    { onChain, told = onChain, signed = told, scope = undefined, summary = "It is fine." },
  ) {
    const verdict = {
      key: hashDecisionKey(key, scope),
      attempt: 1,
      approved: true,
      needsHuman: true,
      deadline: 2 ** 39,
    };
    const proposal = { key, attempt: 1, action: told.action, toleranceBps: 0 };
    const request = await sdk.signRequest(connection, owner, { agentId, text: "", proposal });
    const { target, value } = told.action;
    const output = {
      outcome: "succeeds",
      movements: [{ kind: "eth", asset: ETH, from: agent.account, to: target, amount: `${value}` }],
      balances: [{ asset: ETH, before: `${value}`, after: "0" }],
      bounds: JSON.parse(protocol.stringify(told.bounds)),
      summary: [summary],
      hold: "flagged",
      waitsForHuman: true,
      ...Object.fromEntries(["approvals", "tokens", "events", "unseen", "risks"].map((it) => [it, []])),
    };
    const requestId = protocol.requestIdOf(deployment, request);
    const basis = (await sdk.getHistoryHead(connection, agentId)).length;
    const { number, hash, timestamp } = await sdk.getPin(connection);
    const record = await protocol.signCandidate(deployment, member, {
      job: { agentId, requestId, basis, pin: { number, hash, timestamp }, round: 1 },
      epoch: agent.epoch,
      definition: agent.definitionHash,
      asker: owner.address,
      session: request.session,
      memory: { recent: [], recalled: [] },
      ...(signed && { verdict: { ...verdict, ...signed } }),
      parts: [
        { kind: "request", request },
        { kind: "response", text: summary },
        { kind: "tool", call: { name: "introduce_decision", input: {}, observation: { ok: true, output } } },
      ].map((part) => ({ ...part, salt: randomHash() })),
    });
    records.set(hashRecord(record), record);
    const entries = [{ record: hashRecord(record), executor: member.address }];
    const certificate = await certify(chain, committee, agentId, {
      entries,
      verdict: onChain && { ...verdict, ...onChain },
    });
    await send(member, commitTransaction(connection, certificate, { execute: false }));
    return { agentId, decisionId: protocol.decisionIdOf(agentId, verdict.key), seq: basis + 1, record };
  }
  return { agent, label, decide };
}
