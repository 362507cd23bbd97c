import { readFileSync } from "node:fs";
import { agentRegistryAbi } from "@quorate/contracts";
import { setBalance } from "@quorate/deploy";
import { Action, committerRoutes } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { expect, test } from "vitest";
import {
  about,
  balanceOf,
  connection,
  failure,
  given,
  home,
  json,
  newAddress,
  run,
  transactionCount,
  write,
} from "../support/shared.ts";

const owner = home.signer();
const clientOf = (account) => sdk.createNodeClient(connection.deployment, account);
const newAccount = () => privateKeyToAccount(generatePrivateKey());
const nodes = clientOf(owner);

const fileOf = (name, book, more = "") => `
name: ${name}
addressBook: ${JSON.stringify(book)}
rules: { payees: [nimbus], limits: { ETH: 5 } }
policy: { budgets: [{ asset: ETH, perDecision: 1, perMonth: 10 }], payees: [Nimbus] }
${more}`;

async function givenFunded(name, book, more) {
  const agent = await given(fileOf(name, book, more));
  await setBalance(about.rpcUrl, agent.account, parseEther("50"));
  return agent;
}

const order = (name, key, sum, to) => ["propose", name, "--key", key, "--send", sum, "--to", to];

test("a name is paid by --to and by a lobe, and a new address for it cancels nothing", async () => {
  const [nimbus, moved] = [newAddress(), newAddress()];
  const agent = await givenFunded("book-pays", { nimbus });
  expect((await json(...order("book-pays", "a", "0.5 ETH", "NIMBUS"))).status).toBe("executed");
  await json("ask", "book-pays", "Pay 0.25 ETH to nimbus for INV-7");
  await expect.poll(() => balanceOf(nimbus), { timeout: 60_000 }).toBe(parseEther("0.75"));
  const held = await json(...order("book-pays", "b", "2 ETH", "nimbus"));
  expect([held.status, held.terms.summary]).toEqual(["awaiting-human", `Pay 2 ETH (to nimbus, ${nimbus})`]);

  const before = { blockHash: (await sdk.getPin(connection)).hash };
  const changed = write(fileOf("book-pays", { nimbus: moved, "Acme Inc.": newAddress() }));
  expect(await json("agent", "update", changed)).toMatchObject({
    epoch: agent.epoch,
    txHashes: [expect.any(String)],
  });
  expect((await json("agent", "update", changed)).txHashes).toEqual([]);
  expect((await sdk.getAddressBook(connection, nodes, agent.agentId, before)).entries).toEqual([
    { name: "nimbus", address: nimbus },
  ]);

  // What waited still pays the address that it named, which has no name now.
  const still = await json("decision", "show", "book-pays", "--key", "b");
  expect([still.status, still.terms.summary]).toEqual(["awaiting-human", `Pay 2 ETH (to ${nimbus})`]);
  expect((await json(...order("book-pays", "c", "0.1 ETH", "nimbus"))).status).toBe("executed");
  expect(await balanceOf(moved)).toBe(parseEther("0.1"));
  expect((await json(...order("book-pays", "d", "0.1 ETH", nimbus))).status).toBe("rejected");
  expect((await run("agent", "show", "book-pays")).stdout).toMatch(
    /10 ETH a month \(30 days\).*Payees +nimbus\n/s,
  );
});

test("a name that the book lacks never falls to a stranger's agent", async () => {
  await givenFunded("book-slips", { nimbus: newAddress() });
  await given("name: nimbuss\nrole: human", newAddress());
  expect((await failure(...order("book-slips", "a", "1 ETH", "nimbuss"))).message).toMatch(
    /not in the address book\. If you mean the agent/,
  );
  expect((await failure(...order("book-slips", "a", "1 ETH", "nimbos"))).message).toMatch(
    /The nearest is "nimbus"/,
  );
});

test("only readers get it, nobody can plant one, an export carries it, and a sale ends it", async () => {
  const [reader, stranger, buyer] = [newAccount(), newAccount(), newAccount()];
  const agent = await givenFunded("book-sold", { nimbus: newAddress() }, `readers: [${reader.address}]`);
  const { agentId } = agent;
  const book = await sdk.getAddressBook(connection, clientOf(reader), agentId);
  await expect(sdk.getAddressBook(connection, clientOf(stranger), agentId)).rejects.toMatchObject({
    code: "forbidden",
  });
  const planted = { ...book, entries: [{ name: "nimbus", address: stranger.address }] };
  await expect(
    sdk.publishAddressBook(connection, clientOf(reader), { agentId, book: planted }),
  ).rejects.toMatchObject({ code: "conflict" });

  // The entries that hold the hash are not shown as calls, and allow none.
  const policy = await sdk.getPolicy(connection, agentId);
  expect(policy).toMatchObject({ calls: sdk.runCalls(connection), addressBook: sdk.hashAddressBook(book) });
  const action = Action.parse({
    target: `0x41420100${policy.addressBook.slice(2, 34)}`,
    value: 1n,
    data: "0xa22cb465",
  });
  expect(await sdk.previewAction(connection, { agentId, action, bounds: [] })).toBe("standing-approval");

  const file = `${write("")}.json`;
  await json("export", "book-sold", file);
  expect(JSON.parse(readFileSync(file, "utf8")).addressBook).toEqual(book);
  expect((await json("import", file)).agentId).toBe(agentId);

  const before = { blockHash: (await sdk.getPin(connection)).hash };
  const data = encodeFunctionData({
    abi: agentRegistryAbi,
    functionName: "transferFrom",
    args: [owner.address, buyer.address, BigInt(agentId)],
  });
  await sdk.sendTransaction(connection, owner, {
    to: connection.deployment.contracts.AgentRegistry,
    data,
    value: 0n,
    description: "sell",
  });
  expect(await sdk.getAddressBook(connection, clientOf(buyer), agentId)).toBeUndefined();
  for (const account of [buyer, owner, reader])
    await expect(sdk.getAddressBook(connection, clientOf(account), agentId, before)).rejects.toMatchObject({
      code: "forbidden",
    });
  const [member] = (await sdk.getCommittee(connection, agent.committeeId)).members;
  const copied = { agentId, transfers: 1, hash: policy.addressBook };
  await expect(clientOf(buyer).call(member, committerRoutes.getAddressBook, copied)).rejects.toMatchObject({
    code: "not_found",
  });
});

const [A, B] = [newAddress(), newAddress()];
test.each([
  [`addressBook:\n  nimbus: ${A}\n  nirnbus: ${B}`, /line 4: The name "nirnbus" is too like "nimbus"/],
  [`addressBook:\n  nimbus: ${A}\n  nimbus: ${B}`, /line 4: Map keys must be unique/],
  [`addressBook:\n  n\u0456mbus: ${A}`, /line 3: .* look-alike letters/],
  [`addressBook:\n  ${A}: ${A}`, /line 3: .* looks like an address/],
  ["addressBook:\n  nimbus: someone", /line 3: .* needs an address or a full ENS name/],
  [`addressBook: { nimbus: ${A} }\npolicy: { payees: [acme] }`, /line 3: "acme" is not in the address book/],
  ["policy: { budgets: [{ asset: ETH, perDecision: 1 }] }", /line 2: The budget of ETH has no limit/],
  ["policy: { budgets: [{ asset: ETH, perDay: 1, perWeek: 2 }] }", /line 2: .*Keep "perDay" or "perWeek"/],
])("%j is refused before anything is sent", async (text, message) => {
  const before = await transactionCount();
  expect((await failure("agent", "create", write(`name: book-bad\n${text}`))).message).toMatch(message);
  expect(await transactionCount()).toBe(before);
});
