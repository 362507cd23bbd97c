import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zeroFirstToken } from "@quorate/contracts/testing";
import { deployRoles } from "@quorate/deploy/testing";
import { openAgent } from "@quorate/home/open";
import { confirmDecision, getDecision } from "@quorate/sdk";
import { getMandateAllowance } from "@quorate/sdk/internal";
import { encodeFunctionData, parseEther } from "viem";
import { describe, expect, test } from "vitest";
import { offered } from "../../src/mcp/tools.ts";
import { batchIn, hostOn, newSafe } from "../support/payroll.ts";
import {
  about,
  balanceOf,
  connection,
  failure,
  folder,
  given,
  home,
  json,
  newAddress,
  run,
  transactionCount,
} from "../support/shared.ts";

const { USDC, EURC } = home.config.tokens;
const USD = 1_000_000n;
const host = await hostOn(connection.client);
const mint = (token, to, amount) =>
  host.send({
    to: token,
    data: encodeFunctionData({ abi: zeroFirstToken.abi, functionName: "mint", args: [to, amount] }),
  });

function csv(...rows) {
  const path = join(folder, `${crypto.randomUUID()}.csv`);
  writeFileSync(path, rows.join("\n"));
  return path;
}

async function payer(name) {
  const [ana, bo] = [newAddress(), newAddress()];
  const agent = await given(`
name: ${name}
addressBook: { ana: "${ana}", bo: "${bo}" }
rules: { limits: { USDC: 1000, EURC: 1000, ETH: 1 } }
policy: { budgets: [{ asset: USDC, perDay: 1000 }, { asset: ETH, perDay: 1 }], payees: [ana, bo] }`);
  return { ...agent, ana, bo };
}

describe("pay", async () => {
  const { account, ana, bo } = await payer("bills");
  await mint(USDC, account, 1_000n * USD);
  await json("agent", "fund", "bills", "1 ETH");
  const rows = ["vendor,amount,invoice", "ana,100.5 USDC,A-1", "bo,0.25 ETH,B-1"];

  test("sends nothing for a bad file, or for a dry run", async () => {
    const before = await transactionCount();
    const bad = csv("payee,amount,asset", "ana,5,USDC", "bills,5,USDC", 'bo,"1,500",USDC');
    expect(await failure("pay", "bills", bad, "--key", "k")).toMatchObject({
      code: "invalid_input",
      message: expect.stringMatching(/Row 3: "bills" is not in the address book.*Row 4: .* ambiguous/),
    });
    expect((await failure("pay", "bills", "missing.csv", "--key", "k")).message).toContain("ENOENT");
    const { stdout } = await run("pay", "bills", csv(...rows), "--key", "k", "--dry-run");
    expect(stdout).toMatch(
      new RegExp(`100.5 USDC +${ana} +ana +A-1\n.*\nTotal: 100.5 USDC and 0.25 ETH in 2 payments`),
    );
    expect(await transactionCount()).toBe(before);
  });

  test("pays a token and ETH from the account, and shows each line afterwards", async () => {
    const lines = [
      { key: `A-1@${ana}`, payee: ana, asset: USDC, amount: "100500000", payeeName: "ana" },
      { key: `B-1@${bo}`, payee: bo, amount: String(parseEther("0.25")), payeeName: "bo" },
    ];
    expect(await json("pay", "bills", csv(...rows), "--key", "may")).toMatchObject({
      status: "executed",
      lines,
    });
    expect([await balanceOf(ana, USDC), await balanceOf(bo)]).toEqual([100_500_000n, parseEther("0.25")]);
    expect((await json("decision", "show", "bills", "--key", "may")).lines).toMatchObject(lines);
    expect((await run("decision", "list", "bills")).stdout).toMatch(
      new RegExp(`A-1 +100.50 USDC to ana, ${ana}`),
    );
    const { items } = await json("events", "bills");
    expect(JSON.stringify(items).match(/"Paid"/g)).toHaveLength(2);
  });

  test("leaves out what is paid, warns of a changed amount, and holds only a stranger's line", async () => {
    const stranger = newAddress();
    const file = csv(rows[0], "ana,101 USDC,A-1", rows[2], "bo,7 USDC,B-2", `${stranger},9 USDC,C-1`);
    const report = await json("pay", "bills", file, "--key", "june");
    expect(report).toMatchObject({
      status: "awaiting-human",
      key: "june#2",
      runs: [{ status: "executed" }, { status: "awaiting-human" }],
      skipped: [{ reason: "conflict" }, { reason: "paid" }],
    });
    expect((await run("pay", "bills", file, "--key", "june")).stdout).toMatch(
      /WARNING: Left out 101 USDC to ana/,
    );
    expect((await failure("mandate", "approve", "bills", "--key", "june#2")).message).toContain(
      "not wait for a funder",
    );
    await json("decision", "confirm", "bills", "--key", "june#2");
    const paid = await Promise.all([ana, bo, stranger].map((it) => balanceOf(it, USDC)));
    expect(paid).toEqual([100_500_000n, 7n * USD, 9n * USD]);
  });

  test("is offered over MCP", async () => {
    const context = { folder: home.folder, progress() {} };
    const input = { agent: "bills", key: "july", payments: [{ to: "bo", amount: "1.125", asset: "USDC" }] };
    const before = await balanceOf(bo, USDC);
    expect(await offered.pay.run(context, input)).toMatchObject({ status: "executed", repeated: false });
    expect(await offered.pay.run(context, input)).toMatchObject({
      repeated: true,
      skipped: [{ reason: "paid" }],
    });
    expect((await balanceOf(bo, USDC)) - before).toBe(1_125_000n);
  });

  test("leaves books that add up to the chain's balances", async () => {
    await json("propose", "bills", "--key", "=1+1", "--send", "2 USDC", "--to", "ana");
    const file = csv();
    const payments = await json("payments", "bills", "--csv", file);
    const total = payments.reduce((sum, it) => sum + (it.asset === USDC ? BigInt(it.amount) : 0n), 0n);
    expect(total).toBe(1_000n * USD - (await balanceOf(account, USDC)));
    expect(payments.map((it) => [it.reference, it.payeeName, it.approver])).toEqual([
      ["A-1", "ana", null],
      ["B-1", "bo", null],
      ["B-2", "bo", null],
      ["C-1", null, about.owner],
      ["july", "bo", null],
      ["=1+1", "ana", null],
    ]);
    const { time, txHash } = payments.at(-1);
    expect(readFileSync(file, "utf8")).toContain(`${time},${ana},ana,USDC,2,'=1+1,,${txHash}`);

    const day = time.slice(0, 10);
    expect((await json("payments", "bills", "--since", day, "--until", day)).at(-1)).toEqual(payments.at(-1));
    expect(await json("payments", "bills", "--until", "2020-01-01")).toEqual([]);
    expect(await json("payments", "bills", "--since", "2999-01-01")).toEqual([]);
    expect((await failure("payments", "bills", "--csv", `${file}/x`)).message).toContain("ENOTDIR");
    const { stdout, stderr } = await run("payments", "bills", "--as", "alice");
    expect([stdout, stderr]).toEqual([
      expect.stringContaining("Total: 119.625 USDC and 0.25 ETH in 6 payments"),
      expect.stringContaining("Names or references are missing"),
    ]);
  });
});

describe("a slip", async () => {
  const { account, ana, bo } = await payer("slips");
  await mint(USDC, account, 1_000n * USD);
  const pay = (key, ...rows) => ["pay", "slips", csv("payee,amount (USDC),invoice", ...rows), "--key", key];

  test("a paid row whose reference is edited waits for the approver, and delays no new row", async () => {
    await json(...pay("edit", "ana,10,"));
    const { runs } = await json(...pay("edit", "ana,10,E-1", "bo,11,"));
    expect(runs).toMatchObject([
      { status: "executed" },
      { status: "awaiting-human", simulation: { flags: [expect.stringContaining("another reference")] } },
    ]);
    expect([await balanceOf(ana, USDC), await balanceOf(bo, USDC)]).toEqual([10n * USD, 11n * USD]);
  });

  test("the key of a run's second decision does not pay its rows again", async () => {
    await json(...pay("part", "ana,12,"));
    expect(await json(...pay("part", "ana,12,", "bo,13,"))).toMatchObject({ key: "part#2" });
    expect((await failure(...pay("part#2", "ana,12,", "bo,13,"))).message).toContain('Use "part"');
  });

  test("two people who pay two versions of a file at once pay each row once", async () => {
    const before = await Promise.all([ana, bo].map((it) => balanceOf(it, USDC)));
    const files = [pay("race", "ana,14,"), pay("race", "ana,14,", "bo,15,")];
    const reports = await Promise.all(files.map((args) => json(...args)));
    expect(reports.flatMap(({ lines }) => lines)).toHaveLength(2);
    expect([await balanceOf(ana, USDC), await balanceOf(bo, USDC)]).toEqual([
      before[0] + 14n * USD,
      before[1] + 15n * USD,
    ]);
  });

  test("a bill that waits both in a run and alone can be confirmed only once", async () => {
    const stranger = newAddress();
    const confirm = (key) => ["decision", "confirm", "slips", "--key", key];
    await json(...pay("both", `${stranger},16,T-1`));
    const alone = await json("propose", "slips", "--key", "T-1", "--send", "16 USDC", "--to", stranger);
    const report = { ...(await getDecision(connection, alone.decisionId)), key: alone.key };
    const { nodes } = await openAgent({ folder: home.folder }, "slips");
    await expect(confirmDecision(connection, nodes, report)).rejects.toThrow("would pay this key too");
    expect((await failure(...confirm("T-1"))).message).toContain("would pay this key too");
    await json(...confirm("both"));
    expect((await failure(...confirm("T-1"))).message).toContain("already paid this key");
    expect(await balanceOf(stranger, USDC)).toBe(16n * USD);
  });

  test("a run is not confirmed once one of its lines has been paid alone", async () => {
    const stranger = newAddress();
    await json(...pay("late", `${stranger},17,T-2`));
    const alone = await json("propose", "slips", "--key", "T-2", "--send", "17 USDC", "--to", stranger);
    const decision = await getDecision(connection, alone.decisionId);
    await confirmDecision(connection, (await openAgent({ folder: home.folder }, "slips")).nodes, decision);
    expect((await failure("decision", "confirm", "slips", "--key", "late")).message).toContain("paid alone");
    expect(await balanceOf(stranger, USDC)).toBe(17n * USD);
  });

  test("one payment under a mandate is reported under its own key, and never as another's", async () => {
    await mint(EURC, about.owner, 100n * USD);
    const funder = ["--from", "owner"];
    const send = (key, amount) => [
      "propose",
      "slips",
      "--key",
      key,
      "--send",
      amount,
      "--to",
      "bo",
      ...funder,
    ];
    await json(
      "mandate",
      "grant",
      "slips",
      "--budget",
      "50 EURC",
      "--per",
      "30d",
      "--payees",
      "bo",
      "--as",
      "owner",
    );
    await json(...send("M-1", "99 EURC"));
    await json("decision", "cancel", "slips", "--key", "M-1");
    expect(await json(...send("M-1", "9 EURC"), "--retry")).toMatchObject({ key: "M-1", attempt: 2 });
    expect(await json(...send("M-1", "9 EURC"))).toMatchObject({ status: "executed", repeated: true });

    await json("pay", "slips", csv("payee,amount,invoice", "bo,5 EURC,M-2"), "--key", "m", ...funder);
    expect(await failure(...send("M-2", "6 EURC"))).toMatchObject({ code: "already_decided" });
    expect(await balanceOf(bo, EURC)).toBe(14n * USD);
  });

  test("a row that is left out exits 0, with a warning and without allPaid", async () => {
    expect(await json(...pay("all", "ana,18,P-1"))).toMatchObject({ allPaid: true });
    expect(await json(...pay("all", "ana,18,P-1"))).toMatchObject({ allPaid: true, lines: [] });
    const { code, stdout, stderr } = await run(...pay("all", "ana,19,P-1", "bo,20,P-2"), "--json");
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: "executed", allPaid: false }]);
    expect(stderr).toContain("WARNING: Left out 19 USDC to ana");
  });

  test("a cancelled run is not retried unattended once its edited rows have been paid", async () => {
    const grant = (budget) => [
      "mandate",
      "grant",
      "slips",
      "--budget",
      budget,
      "--per",
      "30d",
      "--payees",
      "ana",
    ];
    await mint(EURC, about.owner, 100n * USD);
    const send = (row) =>
      json("pay", "slips", csv("payee,amount,invoice", row), "--key", "old", "--from", "owner");
    await json(...grant("1 EURC"));
    const { decisionId } = await send("ana,21 EURC,");
    const { warnings } = await json(...grant("100 EURC"), "--unsigned", "--from", "owner");
    expect(warnings).toContainEqual(
      expect.stringMatching(`${decisionId} is still open, and may pay 21 EURC`),
    );
    await json("decision", "cancel", "slips", "--key", "old");
    await json(...grant("100 EURC"));
    expect(await send("ana,21 EURC,O-1")).toMatchObject({ status: "executed" });
    expect(await json("decision", "retry", "slips", "--key", "old")).toMatchObject({ hold: "flagged" });
    expect(await balanceOf(ana, EURC)).toBe(21n * USD);
  });
});

describe("mandate", async () => {
  const { agentId, ana, bo } = await payer("wages");
  await given("name: bonuses\npolicy: { payees: [] }");
  const grant = (name, budget, ...rest) => [
    "mandate",
    "grant",
    name,
    "--budget",
    budget,
    "--per",
    "30d",
    ...rest,
  ];
  const send = (key, amount, to, from) => [
    "propose",
    "wages",
    "--key",
    key,
    "--send",
    amount,
    "--to",
    to,
    "--from",
    from,
  ];

  test.each([
    [grant("wages", "5 ETH", "--payees", "ana"), /only tokens/],
    [grant("wages", "5 USDC"), /no payees/],
    [grant("wages", "5 USDC", "--payees", "anyone"), /lists each/],
    [grant("wages", "5 USDC", "--payees", "anna"), /nearest is "ana"/],
    [grant("wages", "5 USDC", "--payees", "ana", "--per-decision", "6"), /above the budget/],
    [grant("wages", "5 USDC", "--payees", "ana", "--per-decision", "1 EURC"), /not in USDC/],
    [grant("wages", "5 USDC", "--payees", "ana", "--role", "pay"), /go together/],
    [grant("wages", "5 USDC", "--payees", "ana", "--unsigned"), /--from ADDRESS/],
    [grant("wages", "5 USDC", "--payees", "ana", "--from", newAddress()), /--unsigned/],
    [["mandate", "revoke", "wages"], /no such mandate/],
    [["propose", "wages", "--key", "k", "--text", "Hello", "--from", "alice"], /no calls/],
  ])("refuses what it cannot mean (%#)", async (args, cause) => {
    expect((await failure(...args)).message).toMatch(cause);
  });

  test("a key grants, approves what is above, and revokes", async () => {
    const granted = await json(
      ...grant("wages", "100 EURC", "--payees", "ana", "--for", "60d", "--as", "alice"),
    );
    const { funder } = granted;
    expect(granted).toMatchObject({ agentId, payees: [ana], allowanceAdded: String(200n * USD) });
    expect(funder).not.toBe(about.owner);

    expect(await json(...send("one", "60 EURC", "ana", "alice"))).toMatchObject({ status: "executed" });
    expect(await json(...send("one", "60 EURC", "ana", "alice"))).toMatchObject({ repeated: true });
    expect((await failure(...send("one", "60 EURC", "bo", "alice"))).code).toBe("already_decided");
    const held = await json(...send("two", "500 EURC", "bo", "alice"));
    expect(held).toMatchObject({
      awaitsFunder: funder,
      confirmCommand: expect.stringContaining("mandate approve"),
    });
    const confirm = ["decision", "confirm", "wages", "--key", "two"];
    expect((await failure(...confirm, "--as", "owner")).code).toBe("forbidden");
    expect(await json(...confirm, "--as", "alice")).toMatchObject({ status: "executed" });
    expect([await balanceOf(ana, EURC), await balanceOf(bo, EURC)]).toEqual([60n * USD, 500n * USD]);
    expect(await json("mandate", "list", "--from", "alice")).toMatchObject([
      {
        agentId,
        funder,
        spent: String(60n * USD),
        allowance: String(140n * USD),
        txHashes: granted.txHashes.slice(0, 1),
      },
    ]);

    const revoked = await json("mandate", "revoke", "wages", "--as", "alice");
    expect(revoked.txHashes).toHaveLength(2);
    expect(await json("mandate", "list", "wages")).toEqual([]);
    expect(await json("payments", "wages")).toMatchObject([
      { reference: "one", payer: funder, amount: String(60n * USD), approver: null },
      { reference: "two", payer: funder, amount: String(500n * USD), approver: funder },
    ]);
    expect(await json("mandate", "list", "wages", "--all")).toMatchObject([
      { live: false, allowance: "0", txHashes: [granted.txHashes[0], revoked.txHashes[0]] },
    ]);
    expect((await failure(...send("three", "1 EURC", "ana", "alice"))).message).toMatch(/mandate/);
  });

  test("a Safe's mandates share an allowance, in a token that wants zero first", async () => {
    const [safe, token] = [await newSafe(host), await host.deployContract(zeroFirstToken)];
    const file = join(folder, "batch.json");
    async function sign(...args) {
      await json(...args, "--from", safe.address, "--safe-file", file);
      await safe.execute(batchIn(file));
      return [
        batchIn(file).length,
        (await getMandateAllowance(connection, { funder: safe.address, token })) / USD,
      ];
    }
    const month = (name, amount) => grant(name, `${amount} ${token}`, "--payees", ana, "--for", "30d");
    expect(await sign(...month("wages", 100))).toEqual([2, 100n]);
    expect(await sign(...month("bonuses", 50))).toEqual([3, 150n]);
    // A grant that replaces another takes over its share.
    expect(await sign(...month("wages", 120))).toEqual([3, 170n]);
    expect(await sign("mandate", "revoke", "wages")).toEqual([1, 170n]);
    expect(await sign("mandate", "revoke", "bonuses")).toEqual([2, 0n]);
  });

  test("a Safe's mandate rests on a role, with no allowance", async () => {
    const safe = await newSafe(host);
    await mint(USDC, safe.address, 1_000n * USD);
    const roles = await deployRoles(host, safe);
    const file = join(folder, "batch.json");
    const args = grant(
      "wages",
      "100 USDC",
      "--payees",
      "ana",
      "--roles",
      roles.address,
      "--role",
      "payables",
    );
    const prepare = () => json(...args, "--from", safe.address, "--safe-file", file);
    expect((await prepare()).warnings).toEqual([expect.stringContaining("The role cannot pay")]);
    await roles.allowTransfers({ role: "payables", member: about.contracts.Mandates, token: USDC });
    expect(await prepare()).toMatchObject({ warnings: [], transactions: [{ from: safe.address }] });
    await safe.execute(batchIn(file));

    expect((await json(...send("role-1", "80 USDC", "ana", safe.address))).status).toBe("executed");
    expect((await json(...send("role-2", "90 USDC", "ana", safe.address))).awaitsFunder).toBe(safe.address);
    await json("decision", "confirm", "wages", "--key", "role-2", "--safe-file", file);
    await safe.execute(batchIn(file));
    expect(await balanceOf(ana, USDC)).toBe(170n * USD);
    expect(await getMandateAllowance(connection, { funder: safe.address, token: USDC })).toBe(0n);
  });
});
