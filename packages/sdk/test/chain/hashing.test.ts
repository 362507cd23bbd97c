import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { decisionsAbi, interactionLedgerAbi } from "@quorate/contracts";
import {
  certificateDigest,
  committeeTypedData,
  confirmationTypedData,
  decisionStatuses,
  ETH,
  emptyHistory,
  extendHistory,
  holds,
  randomHash,
  roles,
} from "@quorate/protocol";
import { hashTypedData, maxInt256, minInt256, parseEventLogs } from "viem";
import { expect, it } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { findCommitteeId, registerCommitteeTransaction, setEndpointTransaction } from "../../src/internal.ts";
import { policy, randomAddress, setUp } from "./fixture.ts";

const { chain, connection, deployment, committee, owner, mint, commit, decide } = await setUp();
const { client } = connection;

const newEntries = (length) =>
  Array.from({ length }, () => ({ record: randomHash(), executor: randomAddress() }));
const action = {
  target: randomAddress(),
  value: 3n,
  data: "0x1234567890",
  allowanceToken: randomAddress(),
  allowance: 5n,
};
const bounds = [
  { asset: ETH, min: minInt256, max: -1n },
  { asset: randomAddress(), min: 7n, max: maxInt256 },
];

it("extends a history as the ledger does", async () => {
  const { agentId } = await mint();
  let expected = emptyHistory;
  for (const entries of [newEntries(1), newEntries(32)]) {
    await commit(agentId, { entries });
    expected = extendHistory(expected, entries);
    expect(await sdk.getHistoryHead(connection, agentId)).toEqual(expected);
  }
});

it("hashes a certificate with every field set as the ledger does", async () => {
  const { agentId } = await mint();
  await commit(agentId);
  await chain.send(
    owner,
    sdk.setDefinitionTransaction(connection, { agentId, definitionHash: randomHash() }),
  );
  const batch = {
    agentId,
    validUntil: 1_900_000_000,
    entries: newEntries(3),
    verdicts: [
      { key: randomHash(), attempt: 9, approved: true, needsHuman: false, deadline: 77, action, bounds },
    ],
    settlements: [{ requestId: 11n, outcome: 3, entry: 2 }],
    publication: "0xc0ffee",
  };
  const parent = await sdk.getHistoryHead(connection, agentId);
  expect(certificateDigest(deployment, { epoch: 2, parent, commit: batch })).toBe(
    await client.readContract({
      address: deployment.contracts.InteractionLedger,
      abi: interactionLedgerAbi,
      functionName: "certificateDigest",
      args: [batch],
    }),
  );
});

it("derives a decision's ID and its confirmation as Decisions does", async () => {
  const human = await mint({ role: "human", definitionHash: undefined, committeeId: undefined });
  const { agentId } = await mint();
  const redefine = sdk.setDefinitionTransaction(connection, { agentId, definitionHash: randomHash() });
  await chain.send(owner, [
    redefine,
    redefine,
    sdk.setPolicyTransaction(connection, { agentId, policy: { ...policy, approver: human.agentId } }),
  ]);
  await decide(agentId, { approved: false });
  const { decisionId, receipt } = await decide(agentId, { attempt: 2, action, bounds });

  const [decided] = parseEventLogs({ abi: decisionsAbi, logs: receipt.logs });
  expect(decided.args.decisionId).toBe(decisionId);
  const message = { decisionId, attempt: 2, action, bounds, agentEpoch: 3, approverEpoch: 1 };
  expect(hashTypedData(confirmationTypedData(deployment, message))).toBe(
    await client.readContract({
      address: deployment.contracts.Decisions,
      abi: decisionsAbi,
      functionName: "confirmationDigest",
      args: [decisionId, action, bounds],
    }),
  );
});

it("has members sign what Committees checks", async () => {
  const signers = [owner, committee.member, await chain.newAccount()];
  const { key } = await sdk.getCommittee(connection, committee.committeeId);
  const members = signers.map(({ address }) => ({ account: address, endpoint: "old" }));
  const terms = { members, threshold: 2, key, transcript: randomHash() };
  const typedData = committeeTypedData(deployment, {
    ...terms,
    members: signers.map(({ address }) => address),
  });
  const signatures = await Promise.all(signers.map((signer) => signer.signTypedData(typedData)));
  expect(await findCommitteeId(connection, terms)).toBeUndefined();

  await chain.send(owner, registerCommitteeTransaction(connection, { ...terms, signatures }));
  const committeeId = await findCommitteeId(connection, terms);
  await chain.send(owner, setEndpointTransaction(connection, { committeeId, endpoint: "new" }));
  expect(await sdk.getCommittee(connection, committeeId)).toEqual({
    ...terms,
    committeeId,
    members: members.with(0, { account: owner.address, endpoint: "new" }),
  });
});

// An ABI gives an enum as a bare `uint8`, so only the source has its order.
it.each([
  ["IAgentRegistry", "Role", roles],
  ["IDecisions", "Status", ["none", ...decisionStatuses]],
  ["IPolicies", "Hold", holds],
])("orders its names as %s.%s does", (file, name, names) => {
  const source = readFileSync(
    createRequire(import.meta.url).resolve(`@quorate/contracts/src/interfaces/${file}.sol`),
    "utf8",
  );
  const [, body] = source.match(new RegExp(`enum ${name} {([^}]*)}`));
  expect(body.match(/\w+/g).map((value) => value.replace(/\B[A-Z]/g, "-$&").toLowerCase())).toEqual(names);
});
