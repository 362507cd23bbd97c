import { existsSync, readFileSync } from "node:fs";
import { setBalance } from "@quorate/deploy";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { createSafe } from "../support/safe.ts";
import { balanceOf, connection, failure, json, newAddress, write } from "../support/shared.ts";

test("a Safe owns an agent, confirms its payment, and takes the rest back", async () => {
  const safe = await createSafe(connection.client);
  const file = write(
    "name: vault\nrules: { limits: { ETH: 5 } }\npolicy: { budgets: [{ asset: ETH, perDay: 1 }] }",
  );
  const create = ["agent", "create", file, "--owner", safe.address];
  await safe.execute(await json(...create, "--unsigned"));
  // The policy needs the ID that the mint has now given. This run also hands over the definition.
  const created = await json(...create);
  expect(created).toMatchObject({
    owner: safe.address,
    txHashes: [],
    transactions: [{ from: safe.address }],
  });
  await safe.execute(created);
  await setBalance(connection.client, created.account, parseEther("5"));

  const payee = newAddress();
  const key = ["vault", "--key", "large"];
  expect((await json("propose", ...key, "--send", "2 ETH", "--to", payee)).status).toBe("awaiting-human");
  expect(await failure("decision", "confirm", ...key)).toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("--unsigned"),
  });
  await safe.execute(await json("decision", "confirm", ...key, "--unsigned"));
  await expect.poll(() => balanceOf(payee), { timeout: 60_000 }).toBe(parseEther("2"));

  await safe.execute(await json("agent", "withdraw", "vault", "3 ETH", "--unsigned"));
  expect([await balanceOf(safe.address), await balanceOf(created.account)]).toEqual([parseEther("3"), 0n]);
});

test("a Safe runs what --safe-file wrote, as one batch", async () => {
  const safe = await createSafe(connection.client);
  const text = `name: batched\naddressBook: { nimbus: ${newAddress()} }\npolicy: { payees: [nimbus] }`;
  const agentFile = write(text);
  const file = `${agentFile}.json`;
  const create = ["agent", "create", agentFile, "--owner", safe.address];
  const toSign = async (...args) => {
    expect(await json(...args, "--safe-file", file)).toMatchObject({ safeFile: file, txHashes: [] });
    await safe.import(file);
  };
  await toSign(...create);
  await toSign(...create);
  const { account, transactions } = await json(...create);
  expect(transactions).toEqual([]);
  await setBalance(connection.client, account, parseEther("5"));

  // The account is deployed and then emptied.
  await toSign("agent", "withdraw", "batched", "3 ETH");
  expect(JSON.parse(readFileSync(file, "utf8")).transactions).toHaveLength(2);
  await toSign("agent", "fund", "batched", "1 ETH");
  expect([await balanceOf(safe.address), await balanceOf(account)]).toEqual([
    parseEther("2"),
    parseEther("3"),
  ]);

  expect((await json(...create, "--safe-file", `${file}.2`)).safeFile).toBeNull();
  expect(existsSync(`${file}.2`)).toBe(false);
  expect((await failure("agent", "pause", "batched", "--safe-file", agentFile)).message).toMatch(
    /not a Safe's batch/,
  );
  expect(readFileSync(agentFile, "utf8")).toBe(text);
  expect((await failure("ask", "batched", "Hi", "--safe-file", file)).message).toMatch(/no transaction/);
});
