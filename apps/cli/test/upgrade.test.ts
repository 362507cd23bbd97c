// The fixture is the home of a `quorate dev` that release 0.1.0 (commit cccce77) ran, with its throwaway keys. Its
// treasury was told a code, paid invoice-7, had invoice-8 confirmed, rejected a drain and paid INV-9 when asked to.
import { join } from "node:path";
import { extract } from "tar";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandsOn, scratch, startDev } from "./support/binary.ts";
import { payStaffFromSafe } from "./support/payroll.ts";

const SUPPLIER = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const CURSOR = "1.bdcc09e7d851.0.1.0.21-0e8a5f13f6a4.20-64035c8dcdc2.8-28c395a0436e";

const home = scratch();
const { run, json } = commandsOn(home.path);
const started = {};
beforeAll(async () => {
  await extract({
    file: join(import.meta.dirname, "fixtures/home-0.1.0.tar.br"),
    cwd: home.path,
    brotli: true,
  });
  started.dev = await startDev(home.path);
});
afterAll(async () => {
  await started.dev?.stop();
  home.remove();
});

test("its history, decisions, export and cursor open whole", async () => {
  expect(await json("audit", "treasury")).toMatchObject({ ok: true, interactions: 6, unreachable: [] });
  const decisions = await json("decision", "list", "treasury");
  expect(decisions.map(({ key, status }) => `${key} ${status}`)).toEqual([
    "invoice-7 executed",
    "invoice-8 executed",
    "drain rejected",
    "INV-9 executed",
  ]);
  expect((await json("import", join(home.path, "export.json"))).interactions).toBe(6);
  const { stdout } = await run("events", "--cursor", CURSOR, "--json");
  expect(stdout.match(/"Executed"/g)).toHaveLength(3);
});

test("its deployment gains the contracts for runs, mandates and purchases", () => {
  expect(Object.keys(started.dev.about.contracts)).toEqual(
    expect.arrayContaining(["Runs", "Mandates", "Purchases"]),
  );
});

test("its agent remembers, and pays no bill a second time", async () => {
  const balance = async () => JSON.stringify((await json("agent", "show", "treasury")).balances);
  const before = await balance();
  expect((await json("ask", "treasury", "What is the vault code?")).response).toContain("4471");
  const again = await json(
    "propose",
    "treasury",
    "--key",
    "invoice-7",
    "--send",
    "0.5 ETH",
    "--to",
    SUPPLIER,
  );
  expect(again).toMatchObject({ status: "executed", repeated: true });
  await run("ask", "treasury", `Pay 0.25 ETH to ${SUPPLIER} for inv-9`);
  expect([await balance(), before]).toEqual([before, expect.stringContaining("7250000000000000000")]);

  const next = await json(
    "propose",
    "treasury",
    "--key",
    "invoice-10",
    "--send",
    "0.5 ETH",
    "--to",
    SUPPLIER,
  );
  expect(next.status).toBe("executed");
});

test(
  "its agent, once updated, pays a run from a Safe",
  () => payStaffFromSafe(home.path, "update", "treasury"),
  400_000,
);
