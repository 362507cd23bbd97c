import { decisionsAbi } from "@quorate/contracts";
import { randomHash } from "@quorate/protocol";
import { cancelTransaction, getDecision, setDefinitionTransaction, signConfirmation } from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { parseEther, parseEventLogs } from "viem";
import { describe, expect, test } from "vitest";
import {
  chain,
  client,
  connection,
  holdBlocks,
  inPool,
  landed,
  lengthOf,
  mine,
  mintAgent,
  owner,
  payment,
  reaches,
  setUp,
  startMember,
  startRelayer,
  statusOf,
  testClient,
  until,
} from "./world.ts";

test("commits and executes in one transaction", async () => {
  const { member, agent, relayer } = await setUp();
  const invoice = payment(agent);
  member.offer(await member.certify(agent, invoice));
  await relayer.says("transaction mined");

  const { logs } = await client.getTransactionReceipt({ hash: relayer.logged("transaction mined")[0].hash });
  expect(parseEventLogs({ abi: decisionsAbi, logs }).map((log) => log.eventName)).toEqual([
    "Decided",
    "Executed",
  ]);
  expect(await invoice.paid()).toBe(invoice.value);
  expect(relayer.broadcasts()).toHaveLength(1);
});

test("relays the approver's confirmation, and nobody else's", async () => {
  const { member, agent, relayer } = await setUp();
  const invoice = payment(agent, "2");
  member.offer(await member.certify(agent, invoice));
  await reaches(invoice, "awaiting-human");

  const confirmation = await signConfirmation(
    connection,
    owner,
    await getDecision(connection, invoice.decisionId),
  );
  member.offerConfirmation({ ...confirmation, signature: await owner.signMessage({ message: "no" }) });
  await relayer.says("did not sign this confirmation");
  member.offerConfirmation(confirmation);
  await reaches(invoice, "executed");
  expect(await invoice.paid()).toBe(invoice.value);
  expect(relayer.broadcasts()).toHaveLength(2);
});

test("does not wait for one agent's receipt before it sends another's", async () => {
  const { member, agent, relayer } = await setUp();
  const agents = [agent];
  while (agents.length < 10) agents.push(await mintAgent(member));
  await holdBlocks();
  for (const each of agents) member.offer(await member.certify(each));
  await inPool(relayer, 10);
  await mine();
  expect(await Promise.all(agents.map(lengthOf))).toEqual(agents.map(() => 1));
});

test("lands a certificate that arrived before the RPC showed its parent", async () => {
  const { member, agent, relayer } = await setUp();
  const parent = commitTransaction(connection, await member.certify(agent), { execute: false });
  const before = await testClient.snapshot();
  await chain.send(owner, parent);
  const early = await member.certify(agent);
  await testClient.revert({ id: before });

  member.offer(early);
  await relayer.says("ahead of the RPC");
  await chain.send(owner, parent);
  await landed(agent, 2);
});

test("follows a member to its new endpoint", async () => {
  const { member, agent } = await setUp();
  await member.move();
  member.offer(await member.certify(agent));
  await landed(agent);
});

describe("an action that cannot run with its commit", () => {
  async function commitUnfunded() {
    const member = await startMember();
    const agent = await mintAgent(member, 0n);
    const relayer = await startRelayer([member]);
    const invoice = payment(agent);
    member.offer(await member.certify(agent, invoice));
    await landed(agent);
    member.offerExecution(agent, invoice);
    await relayer.says("an approved action cannot run yet");
    member.withdrawOffers();
    const fund = () => testClient.setBalance({ address: agent.account, value: parseEther("5") });
    return { member, agent, relayer, invoice, fund };
  }

  test("is committed alone, costs nothing while it would revert, and runs once it can", async () => {
    const { agent, relayer, invoice, fund } = await commitUnfunded();
    expect([await lengthOf(agent), await statusOf(invoice)]).toEqual([1, "approved"]);
    await fund();
    await reaches(invoice, "executed");
    expect(await invoice.paid()).toBe(invoice.value);
    expect(relayer.broadcasts()).toHaveLength(2);
  });

  test.each(["kept", "wiped"])("runs after a restart many blocks later, with the store %s", async (store) => {
    const { member, relayer, invoice, fund } = await commitUnfunded();
    await mine(140);
    await relayer.stop();
    await fund();
    const { account, database } = relayer;
    const next = await startRelayer([member], store === "kept" ? { account, database } : { account });
    await reaches(invoice, "executed");
    expect([await invoice.paid(), await next.mined()]).toEqual([invoice.value, 2]);
  });

  test("is dropped once it is cancelled", async () => {
    const { relayer, invoice, fund } = await commitUnfunded();
    await chain.send(owner, cancelTransaction(connection, invoice.decisionId));
    await fund();
    await relayer.says("The decision is cancelled");
    expect(relayer.broadcasts()).toHaveLength(1);
  });
});

describe("pays nothing for", () => {
  const cases = {
    "a forged signature": [
      "does not fit the agent's committee",
      async (member, agent) => ({
        ...(await member.certify(agent)),
        signature: (await member.certify(agent)).signature,
      }),
    ],
    "an expired certificate, though the idle chain's last block would take it": [
      "The certificate has expired",
      async (member, agent) => {
        const validUntil = Number((await client.getBlock()).timestamp);
        return member.certify(agent, { validUntil });
      },
    ],
    "a certificate whose parent is no longer the head": [
      "parent is not the head",
      async (member, agent) => {
        const loser = await member.certify(agent);
        await chain.send(
          owner,
          commitTransaction(connection, await member.certify(agent), { execute: false }),
        );
        return loser;
      },
    ],
    "a certificate from before the definition changed": [
      "another epoch",
      async (member, agent) => {
        const certificate = await member.certify(agent);
        await chain.send(
          owner,
          setDefinitionTransaction(connection, { ...agent, definitionHash: randomHash() }),
        );
        return certificate;
      },
    ],
    "a good certificate of a committee that it does not serve": [
      "none of this relayer's committees",
      async () => {
        const stranger = await startMember();
        return stranger.certify(await mintAgent(stranger));
      },
    ],
    "an agent that does not exist": [
      "none of this relayer's committees",
      async (member, agent) => {
        const certificate = await member.certify(agent);
        return { ...certificate, commit: { ...certificate.commit, agentId: 999_999 } };
      },
    ],
  };

  test.each(Object.keys(cases))("%s", async (name) => {
    const [reason, make] = cases[name];
    const { member, agent, relayer } = await setUp();
    member.offer(await make(member, agent));
    await relayer.says(reason);
    expect(relayer.broadcasts()).toEqual([]);
  });

  test("rivals of a certificate that is on its way, or copies of it in disguise", async () => {
    const { member, agent, relayer } = await setUp();
    const [first, rival] = [await member.certify(agent), await member.certify(agent)];
    await holdBlocks();
    for (const certificate of [first, first, rival]) member.offer(certificate);
    member.offer({ ...first, parent: { length: 0, head: randomHash() } });
    member.offer({ ...first, epoch: first.epoch + 1 });
    for (const reason of ["already pending", "not the head", "ahead of the RPC"]) await relayer.says(reason);
    await inPool(relayer);
    await mine();
    expect(await lengthOf(agent)).toBe(1);
    expect(relayer.broadcasts()).toHaveLength(1);
  });
});

test("one member's flood of junk, under the very ID of the real certificate, does not hold up another's", async () => {
  const [flooder, honest] = [await startMember(), await startMember()];
  const agent = await mintAgent(honest);
  const [real, id] = [await honest.certify(agent), randomHash()];
  const forged = (z) => ({ ...real, signature: { ...real.signature, z: BigInt(z) } });
  flooder.offer(forged(0), id);
  for (let z = 1; z < 2_000; z++) flooder.offer(forged(z));

  const relayer = await startRelayer([flooder, honest]);
  await relayer.says("an offered task was not sent", 8);
  honest.offer(real, id);
  await landed(agent);
  expect(relayer.logged("an offered task was not sent").length).toBeLessThan(1_000);
  expect(relayer.broadcasts()).toHaveLength(1);
});

test("two relayers that race make one transfer, and both go on", async () => {
  const { member, agent, relayer } = await setUp();
  const other = await startRelayer([member]);
  const invoice = payment(agent);
  await holdBlocks();
  member.offer(await member.certify(agent, invoice));
  await Promise.all([inPool(relayer), inPool(other)]);
  await mine();
  expect([await lengthOf(agent), await invoice.paid()]).toEqual([1, invoice.value]);
  await until(() =>
    expect([relayer, other].flatMap((it) => it.logged("transaction reverted"))).toHaveLength(1),
  );

  member.offer(await member.certify(agent));
  await Promise.all([inPool(relayer), inPool(other)]);
  await mine();
  expect([await lengthOf(agent), await invoice.paid(), await relayer.mined(), await other.mined()]).toEqual([
    2,
    invoice.value,
    2,
    2,
  ]);
});

test("an idle relayer holds one call to its member, and asks the chain only for its head", async () => {
  const { member, relayer } = await setUp();
  const lastCalls = () => relayer.proxy.calls.slice(-12).map(({ method }) => method);
  await until(() => expect(lastCalls()).toEqual(Array(12).fill("eth_getBlockByNumber")));
  expect(member.pulls).toHaveLength(1);
});
