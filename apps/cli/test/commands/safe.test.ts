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
