import { setBalance } from "@quorate/deploy";
import { getDecision, sendTransaction } from "@quorate/sdk";
import { parseEther } from "viem";
import { beforeAll, expect, test } from "vitest";
import {
  about,
  apart,
  balanceOf,
  connection,
  failure,
  given,
  home,
  json,
  newAddress,
  run,
} from "../support/shared.ts";

const { USDC } = about.tokens;
const pay = (key, sum, to, ...more) => ["propose", "payer", "--key", key, "--send", sum, "--to", to, ...more];
const decision = (verb, key, ...more) => ["decision", verb, "payer", "--key", key, ...more];

beforeAll(async () => {
  await given("name: signer\nrole: human", about.keys.alice);
  const { account } = await given(`
name: payer
rules: { limits: { ETH: 5, USDC: 100 } }
policy:
  budgets: [{ asset: ETH, perDecision: 1, perDay: 10 }, { asset: USDC, perDay: 100 }]
  approver: signer
`);
  await setBalance(about.rpcUrl, account, parseEther("20"));
  await json("agent", "fund", "payer", "100 USDC");
});

test("one key sent twice at once pays once, and is refused for another payment", async () => {
  const payee = newAddress();
  const [first, second] = await Promise.all(
    [1, 2].map(() => apart.json(...pay("invoice-1", "12.5 usdc", payee))),
  );
  expect(first).toMatchObject({
    decisionId: second.decisionId,
    status: "executed",
    reason: expect.stringContaining("no model is involved"),
    simulation: { movements: [{ asset: USDC, to: payee, amount: "12500000" }] },
    txHashes: second.txHashes,
  });
  expect((await failure(...pay("invoice-1", "13 USDC", payee))).code).toBe("already_decided");
  expect(await balanceOf(payee, USDC)).toBe(12_500_000n);
  expect(await json(...decision("show", "invoice-1"))).toEqual({ ...first, repeated: false });
});

test("a rejection is an answer, and --retry starts another attempt", async () => {
  const payee = newAddress();
  expect(await json(...pay("big", "6 ETH", payee))).toMatchObject({
    status: "rejected",
    reason: expect.stringContaining("5 ETH"),
  });
  expect((await run(...pay("big", "6 ETH", payee))).stdout).toMatch(
    /nothing new happened.\n.*quorate decision retry \d+ --key big --attempt 1\n/,
  );
  expect(await json(...pay("big", "1 ETH", payee, "--retry"))).toMatchObject({
    status: "executed",
    attempt: 2,
  });
  expect(await balanceOf(payee)).toBe(parseEther("1"));
});

test("a payment above the limit waits until the approver's key signs it", async () => {
  const payee = newAddress();
  const { stdout } = await run(...pay("desks", "2 ETH", payee));
  expect(stdout).toMatch(/awaiting-human.*quorate decision confirm \d+ --key desks/s);
  expect((await failure(...decision("confirm", "desks", "--as", "owner"))).code).toBe("forbidden");
  expect(await balanceOf(payee)).toBe(0n);

  expect(await json(...decision("confirm", "desks"))).toMatchObject({
    status: "executed",
    confirmedBy: about.keys.alice,
    simulation: { waitsForHuman: true },
  });
  expect(await balanceOf(payee)).toBe(parseEther("2"));
});

test("--unsigned prints a confirmation that the approver's own wallet can send", async () => {
  const payee = newAddress();
  await json(...pay("lamps", "2 ETH", payee));
  const { decisionId, transactions } = await json(...decision("confirm", "lamps", "--unsigned"));
  expect((await getDecision(connection, decisionId)).status).toBe("awaiting-human");
  await sendTransaction(connection, home.signer(transactions[0].from), { ...transactions[0], value: 0n });
  expect(await balanceOf(payee)).toBe(parseEther("2"));
});

test("a cancelled decision cannot be confirmed", async () => {
  await json(...pay("rugs", "2 ETH", newAddress()));
  expect((await json(...decision("cancel", "rugs"))).status).toBe("cancelled");
  expect((await failure(...decision("confirm", "rugs"))).code).toBe("already_decided");
  expect(await json("decision", "list", "payer")).toContainEqual(
    expect.objectContaining({ key: "rugs", status: "cancelled" }),
  );
});

test("--call encodes its arguments", async () => {
  const payee = newAddress();
  const call = ["--target", USDC, "--call", "transfer(address,uint256)", payee, "7"];
  expect((await json("propose", "payer", ...call, "--key", "call")).status).toBe("executed");
  expect(await balanceOf(payee, USDC)).toBe(7n);
});
