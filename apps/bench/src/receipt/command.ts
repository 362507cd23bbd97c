// Whoever checks a receipt reads only the chain, so the history is put there directly, and no node runs.
import { loadavg } from "node:os";
import { certify, registerTestCommittee, startFreePlan, startTestChain } from "@quorate/deploy/testing";
import {
  type Candidate,
  type Entry,
  hashRecord,
  parse,
  randomHash,
  requestIdOf,
  type Shown,
  schema,
  signCandidate,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import type { LocalAccount } from "viem";
import { median, timed, utterance } from "../network.ts";

const SHORT = 1_000;
const BATCH = 1_000;
const RUNS = 9;

/** An answer that follows `basis` interactions, and was shown 30 items of them. */
async function answerAfter(
  connection: sdk.Connection,
  account: LocalAccount,
  { agentId, epoch, definitionHash }: sdk.Agent,
  basis: number,
): Promise<Candidate> {
  const request = await sdk.signRequest(connection, account, { agentId, text: utterance(11) });
  const requestId = requestIdOf(connection.deployment, request);
  const shown = (length: number): Shown[] =>
    Array.from({ length }, (_, at) => ({ seq: basis, part: at % 2, digest: randomHash() }));
  return signCandidate(connection.deployment, account, {
    job: { agentId, requestId, basis, pin: await sdk.getPin(connection), round: 1 },
    epoch,
    definition: definitionHash,
    asker: request.asker,
    session: request.session,
    memory: { recent: shown(20), recalled: shown(10) },
    parts: [
      { kind: "request", salt: randomHash(), request },
      { kind: "response", salt: randomHash(), text: utterance(4) },
    ],
  });
}

/** Checks the receipt of an answer that follows a short history, and of one that follows a long one. */
export async function runReceipt(options: { interactions: string; json?: boolean }): Promise<string> {
  const lengths = [SHORT, parse(schema.positive, Number(options.interactions), "--interactions")];
  const chain = await startTestChain();
  const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 0 });
  const rows = [];
  try {
    const { connection } = chain;
    const [committee, account] = [await registerTestCommittee(chain), await chain.newAccount()];
    const nodes = sdk.createNodeClient(connection.deployment, account);
    const entryOf = (record = randomHash()): Entry => ({ record, executor: account.address });
    async function commit({ agentId }: sdk.Agent, entries: Entry[]): Promise<number> {
      const certificate = await certify(chain, committee, agentId, { entries });
      const transaction = commitTransaction(connection, certificate, { execute: false });
      return Number((await chain.send(account, transaction)).blockNumber);
    }

    for (const [index, interactions] of lengths.entries()) {
      const [label, { committeeId }] = [`agent-${index}`, committee];
      const mint = { owner: account.address, label, committeeId, definitionHash: randomHash() };
      await chain.send(account, sdk.mintTransaction(connection, { ...mint, role: "expert" }));
      const agent = await sdk.resolveAgent(connection, label);
      for (let left = interactions; left > 0; left -= BATCH) {
        const entries = Array.from({ length: Math.min(left, BATCH) }, () => entryOf());
        await commit(agent, entries);
      }
      const record = await answerAfter(connection, account, agent, interactions);
      const blockNumber = await commit(agent, [entryOf(hashRecord(record))]);
      const landed = { seq: interactions + 1, blockNumber, record };
      const receipt = await sdk.createReceipt(connection, nodes, landed);

      const expected = { rpcUrl: plan.url, ledger: receipt.ledger, name: agent.name };
      const times: number[] = [];
      while (times.length < RUNS) times.push(await timed(() => sdk.verifyReceipt(receipt, expected)));
      const [bytes, calls] = [Buffer.byteLength(JSON.stringify(receipt)), plan.calls.splice(0).length / RUNS];
      rows.push({ interactions, bytes, calls, ms: Math.round(median(times)) });
    }
  } finally {
    await Promise.all([plan.stop(), chain.stop()]);
  }
  if (options.json) return JSON.stringify({ rows, load: loadavg()[0] }, null, 2);
  return rows
    .map((it) => `After ${it.interactions}: ${it.bytes} bytes, checked in ${it.calls} calls and ${it.ms} ms.`)
    .join("\n");
}
